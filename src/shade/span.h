// The box round a run of points. Only a *_kernel.c of shade/ may include this.
#pragma once

#include "math/lanes.h"

typedef struct {
    float least[3], most[3];
} Span;

LANES_INLINE Span span_between(V8 least, V8 most) {
    return (Span){{f8_least(least.x), f8_least(least.y), f8_least(least.z)},
                  {f8_most(most.x), f8_most(most.y), f8_most(most.z)}};
}

// The eight corners, over and over.
LANES_INLINE V8 span_corners(const Span *span) {
    F8 corners[3];
    for (int axis = 0; axis < 3; axis++)
        corners[axis] = f8_select(i8_shift_left(i8_ramp(), 31 - axis), f8_all(span->most[axis]),
                                  f8_all(span->least[axis]));
    return (V8){corners[0], corners[1], corners[2]};
}

// `count` is at least 1.
LANES_INLINE Span span_of(const V8 *points, int count) {
    V8 least = points[0], most = least;
    for (const V8 *p = points + 1; p < points + count; p++) {
        least = (V8){f8_min(p->x, least.x), f8_min(p->y, least.y), f8_min(p->z, least.z)};
        most = (V8){f8_max(p->x, most.x), f8_max(p->y, most.y), f8_max(p->z, most.z)};
    }
    return span_between(least, most);
}
