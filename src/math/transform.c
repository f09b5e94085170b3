#include "math/transform.h"

#include "math/exact.h"

Transform transform_make(Vec3 origin, Angles angles) {
    SinCos yaw = exact_sincos_degrees(angles.yaw), pitch = exact_sincos_degrees(angles.pitch),
           roll = exact_sincos_degrees(angles.roll);
    Vec3 forward = {yaw.cos * pitch.cos, pitch.sin, -yaw.sin * pitch.cos};
    Vec3 up = {-yaw.cos * pitch.sin, pitch.cos, yaw.sin * pitch.sin};
    Vec3 right = {yaw.sin, 0, yaw.cos};
    return (Transform){forward, vec_add(vec_scale(up, roll.cos), vec_scale(right, roll.sin)),
                       vec_sub(vec_scale(right, roll.cos), vec_scale(up, roll.sin)), origin};
}

Transform transform_scaled(Transform transform, double scale) {
    return (Transform){vec_scale(transform.x, scale), vec_scale(transform.y, scale),
                       vec_scale(transform.z, scale), transform.origin};
}

Transform transform_compose(const Transform *outer, const Transform *inner) {
    return (Transform){transform_direction(outer, inner->x), transform_direction(outer, inner->y),
                       transform_direction(outer, inner->z), transform_point(outer, inner->origin)};
}

Transform transform_inverse(const Transform *transform) {
    Vec3 x = transform->x, y = transform->y, z = transform->z;
    Transform transposed = {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}, {0, 0, 0}};
    Transform inverse = transform_scaled(transposed, 1 / vec_dot(x, x));
    inverse.origin = transform_direction(&inverse, vec_scale(transform->origin, -1));
    return inverse;
}
