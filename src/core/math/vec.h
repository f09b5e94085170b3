// Vectors in doubles. Right-handed, +Y up.
#pragma once

#include "core/math/exact.h"

#include <math.h>

typedef struct {
    double x, y, z;
} Vec3;

static inline Vec3 vec_add(Vec3 a, Vec3 b) {
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 vec_sub(Vec3 a, Vec3 b) {
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3 vec_scale(Vec3 v, double factor) {
    return (Vec3){v.x * factor, v.y * factor, v.z * factor};
}

// Each component times its fellow.
static inline Vec3 vec_times(Vec3 a, Vec3 b) {
    return (Vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

// The lesser of each pair of components, and the greater.
static inline Vec3 vec_min(Vec3 a, Vec3 b) {
    return (Vec3){a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z};
}

static inline Vec3 vec_max(Vec3 a, Vec3 b) {
    return (Vec3){a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z};
}

static inline Vec3 vec_lerp(Vec3 from, Vec3 to, double share) {
    return vec_add(from, vec_scale(vec_sub(to, from), share));
}

static inline double vec_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec_length(Vec3 v) {
    return sqrt(vec_dot(v, v));
}

static inline double vec_distance(Vec3 a, Vec3 b) {
    return vec_length(vec_sub(a, b));
}

static inline double vec_distance_to_segment(Vec3 point, Vec3 from, Vec3 to) {
    Vec3 along = vec_sub(to, from), away = vec_sub(point, from);
    double square = vec_dot(along, along);
    double share = square > 0 ? fmin(fmax(vec_dot(away, along) / square, 0), 1) : 0;
    return vec_distance(away, vec_scale(along, share));
}

// From 0 to 180.
static inline double vec_degrees_between(Vec3 a, Vec3 b) {
    return exact_atan2_degrees(vec_length(vec_cross(a, b)), vec_dot(a, b));
}

// The zero vector stays zero.
static inline Vec3 vec_unit(Vec3 v) {
    double length = vec_length(v);
    return length > 0 ? (Vec3){v.x / length, v.y / length, v.z / length} : v;
}

// `axis` is 0 for x, 1 for y or 2 for z.
static inline double vec_component(Vec3 v, int axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

// Its components from the least to the greatest.
static inline Vec3 vec_sorted(Vec3 v) {
    double least = fmin(v.x, fmin(v.y, v.z)), most = fmax(v.x, fmax(v.y, v.z));
    return (Vec3){least, fmax(fmin(v.x, v.y), fmin(fmax(v.x, v.y), v.z)), most};
}
