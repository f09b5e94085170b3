#include "author/euler.h"

static const double LOCKED = 1e-7; // the cosine of a pitch at which the yaw is only noise

// Pitch and roll come from what the yaw leaves, so the three agree however uncertain the yaw is.
static Angles with_yaw(const Transform *turn, double yaw, Angles before) {
    SinCos heading = exact_sincos_degrees(yaw);
    Vec3 ahead = {heading.cos, 0, -heading.sin}, right = {heading.sin, 0, heading.cos};
    double pitch = exact_atan2_degrees(turn->x.y, vec_dot(turn->x, ahead));
    double roll = exact_atan2_degrees(vec_dot(turn->y, right), vec_dot(turn->z, right));
    return (Angles){degrees_nearest(yaw, before.yaw), degrees_nearest(pitch, before.pitch),
                    degrees_nearest(roll, before.roll)};
}

static double change(Angles a, Angles b) {
    return fabs(a.yaw - b.yaw) + fabs(a.pitch - b.pitch) + fabs(a.roll - b.roll);
}

Angles euler_nearest(const Transform *turn, Angles before) {
    if (vec_length((Vec3){turn->x.x, 0, turn->x.z}) < LOCKED)
        return with_yaw(turn, before.yaw, before);
    double yaw = exact_atan2_degrees(-turn->x.z, turn->x.x);
    Angles one = with_yaw(turn, yaw, before), other = with_yaw(turn, yaw + 180, before);
    return change(one, before) <= change(other, before) ? one : other;
}
