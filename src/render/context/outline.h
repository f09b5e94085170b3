// Where a box lies in the view of a camera or a light. For use inside render/ only.
#pragma once

#include "core/math/transform.h"

#include <stdbool.h>

// Measured from the camera's eye, as in a Scene.
typedef struct {
    Vec3 at[8];
} Corners;

typedef struct {
    float to_view[3][4]; // from a position to (right, down, forward)
    bool parallel;
} Vantage;

// Bounds in x, y and depth. In perspective, x and y are divided by the depth, and what is behind
// the near plane is left out. With nothing left, the least is beyond the most.
typedef struct {
    Vec3 least, most;
} Outline;

// Of a box of half-extents `reach`.
Corners corners_of_box(const Transform *placement, Vec3 reach, Vec3 eye);
Outline outline_of(const Corners *corners, const Vantage *vantage);

// Whether they are no further apart than `reach`.
static inline bool outlines_meet(const Outline *a, const Outline *b, double reach) {
    const Vec3 above = vec_sub(a->least, b->most), below = vec_sub(b->least, a->most);
    if (above.x > reach || below.x > reach || above.y > reach || below.y > reach)
        return false;
    Vec3 gap = {fmax(fmax(above.x, below.x), 0), fmax(fmax(above.y, below.y), 0),
                fmax(fmax(above.z, below.z), 0)};
    return vec_dot(gap, gap) <= reach * reach;
}
