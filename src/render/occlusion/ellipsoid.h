// How much of a surface's light an ellipsoid hides. Only a *_kernel.c may include this.
#pragma once

#include "render/occlusion/occluders.h"
#include "render/scene/aabb.h"

typedef struct {
    F8 hidden; // the form factor
    F8 gap;    // about the distance to its surface
    V8 away;   // the unit direction from it, in its own axes
} EllipsoidView;

SIMD_INLINE V8 v8_shift(V8 v, F8 by) {
    return (V8){f8_add(v.x, by), f8_add(v.y, by), f8_add(v.z, by)};
}

SIMD_INLINE F8 v8_product(V8 v) {
    return f8_mul(f8_mul(v.x, v.y), v.z);
}

// `at` over `squares`, with one division.
SIMD_INLINE V8 v8_over(V8 at, V8 squares) {
    V8 others = {f8_mul(squares.y, squares.z), f8_mul(squares.z, squares.x),
                 f8_mul(squares.x, squares.y)};
    return v8_scale(v8_mul(at, others), f8_inverse(f8_mul(others.x, squares.x)));
}

// The cone that an ellipsoid fills has the normal of the confocal ellipsoid through the point for
// its axis (Jacobi), and the product of the sines of its half angles is its form factor head on.
// Two steps of Newton's method find the confocal one, whose squares are each `growth` more.
SIMD_INLINE EllipsoidView ellipsoid_view(V8 squares, V8 at, V8 normal) {
    const F8 one = f8_all(1), just_outside = f8_all(1.01F);
    V8 slope = v8_over(at, squares);
    F8 level = f8_max(v8_dot(slope, at), f8_all(1e-12F)), outside = f8_max(level, just_outside);
    F8 push = f8_sqrt(f8_div(outside, level)), beyond = f8_sub(outside, one);
    at = v8_scale(at, push);
    F8 growth = f8_div(f8_mul(level, beyond), f8_max(v8_dot(slope, slope), f8_all(1e-20F)));
    growth =
        f8_max(growth, f8_sub(v8_dot(at, at), f8_max(f8_max(squares.x, squares.y), squares.z)));
    slope = v8_over(at, v8_shift(squares, growth));
    level = v8_dot(slope, at);
    growth = f8_add(growth, f8_div(f8_sub(f8_square(level), level), v8_dot(slope, slope)));
    V8 grown = v8_shift(squares, growth);
    slope = v8_over(at, grown);
    F8 steep = v8_dot(slope, slope), length = f8_sqrt(steep);
    F8 square = f8_clamp(f8_div(f8_mul(v8_product(squares), beyond),
                                f8_mul(f8_mul(growth, steep), v8_product(grown))),
                         0, 1);
    F8 head_on = f8_sqrt(square);
    V8 away = v8_scale(slope, f8_inverse(length));
    // A wide cone still shows above the horizon when its axis is below it.
    F8 facing = f8_clamp(f8_div(f8_sub(square, v8_dot(away, normal)), f8_add(one, square)), 0, 1);
    return (EllipsoidView){f8_mul(head_on, facing),
                           f8_mul(f8_mul(growth, length), f8_line(head_on, -0.5F, 1)), away};
}

// The same, to within a few hundredths, from where `is_distant()`: its outline over the square of
// the distance.
SIMD_INLINE EllipsoidView ellipsoid_view_distant(V8 squares, V8 at, V8 normal) {
    F8 inverse_square = f8_inverse(f8_max(v8_dot(at, at), f8_all(1e-12F))),
       inverse = f8_sqrt(inverse_square);
    V8 others = {f8_mul(squares.y, squares.z), f8_mul(squares.z, squares.x),
                 f8_mul(squares.x, squares.y)};
    V8 shares = v8_scale(v8_mul(at, at), inverse_square), away = v8_scale(at, inverse);
    F8 head_on = f8_mul(f8_sqrt(v8_dot(others, shares)), inverse_square);
    F8 along = v8_dot(squares, shares), all = f8_add(f8_add(squares.x, squares.y), squares.z);
    // The next term of the series in its size over the distance.
    head_on = f8_mul(head_on, f8_mad(f8_mad(along, f8_all(1.5F), f8_scale(all, -0.5F)),
                                     inverse_square, f8_all(1)));
    F8 facing = f8_max(f8_sub(f8_all(0), v8_dot(away, normal)), f8_all(0));
    return (EllipsoidView){f8_mul(head_on, facing),
                           f8_mul(f8_sub(v8_dot(at, at), f8_scale(along, 0.5F)), inverse), away};
}

// Whether any of it is, which is so if its support point is.
SIMD_INLINE I8 is_above_horizon(V8 squares, V8 at, V8 normal) {
    F8 depth = f8_max(v8_dot(at, normal), f8_all(0));
    return f8_greater(v8_dot(v8_mul(normal, normal), squares), f8_square(depth));
}

SIMD_INLINE I8 is_distant(V8 squares, V8 at) {
    const float radii = 2.5F;
    return f8_greater(v8_dot(at, at),
                      f8_scale(f8_max(f8_max(squares.x, squares.y), squares.z), radii * radii));
}

// From 1 at half of `range` to 0 at all of it.
SIMD_INLINE F8 fade_out(F8 gap, F8 range) {
    return f8_ease(f8_clamp(f8_line(f8_div(gap, range), -2, 2), 0, 1));
}

// The share of an occluder that is left to each fragment.
SIMD_INLINE F8 near_share(F8 gap, F8 near) {
    return f8_ease(f8_clamp(f8_sub(f8_all(1), f8_div(gap, near)), 0, 1));
}

// The batches among sixteen whose boxes meet `box`, as bits.
SIMD_INLINE unsigned batches_meeting(const BatchBoxes *boxes, const Aabbf *box) {
    unsigned bits = 0;
    for (int first = 0; first < OCCLUDER_BATCH; first += LANES) {
        I8 meets = i8_all(-1);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++)
            meets = i8_and(
                meets,
                i8_and(f8_greater(f8_all(box->most[axis]), f8_load(boxes->least[axis] + first)),
                       f8_greater(f8_load(boxes->most[axis] + first), f8_all(box->least[axis]))));
        bits |= mask_bits(meets) << first;
    }
    return bits;
}

// The occluders from `first` that are within their `reaches` of `box`, and are not `piece`.
SIMD_INLINE I8 occluders_within(const OccluderBatch *batch, int first, const float *reaches,
                                const Aabbf *box, int piece) {
    F8 square = f8_all(0);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        F8 middle = f8_load(batch->middle[axis] + first);
        F8 gap = f8_max(f8_sub(middle, f8_all(box->most[axis])),
                        f8_sub(f8_all(box->least[axis]), middle));
        square =
            f8_add(square,
                   f8_square(f8_max(f8_sub(gap, f8_load(batch->extent[axis] + first)), f8_all(0))));
    }
    return i8_without(f8_greater(f8_square(f8_load(reaches + first)), square),
                      i8_equal(i8_load(batch->piece + first), i8_all(piece)));
}
