// Yaw, pitch and roll from a rotation.
#pragma once

#include "math/transform.h"

// Of all the angles that give the axes of `turn`, those nearest `before`. Where the pitch is ±90°,
// and so only the sum or difference of yaw and roll matters, the yaw stays as it was.
Angles euler_nearest(const Transform *turn, Angles before);
