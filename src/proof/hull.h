// Pieces as convex hulls, and how deep one reaches into another. For use inside proof/ only.
#pragma once

#include "base/arena.h"
#include "math/solid.h"
#include "math/transform.h"

#include <stdbool.h>

// A piece, taken as convex, in its own frame.
typedef struct {
    struct Face *faces;
    int face_count;
    Vec3 reach;
    Vec3 *probes; // points on its edges
    int probe_count;
    struct Ball *balls; // round all the probes, then round each half of them, and so on
} Hull;

Hull hull_make(Arena *arena, const Solid *solid, double scale, bool with_probes);

// The depth of the deepest probe of one piece in another, in metres, or `least` if that is more.
double hull_depth_in(const Hull *hull, const Transform *place, const Hull *other,
                     const Transform *other_place, double least);
