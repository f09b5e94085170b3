// Levels, against a full scale of 1.
#pragma once

#include "core/math/exact.h"

#include <math.h>

// Minus infinity at 0.
static inline double decibels_of_power(double power) {
    return exact_log(power) * 4.342944819032518;
}

// Levels are shown and judged to a tenth of a decibel. Never -0.
static inline double to_tenths(double decibels) {
    return round(decibels * 10) / 10 + 0.0;
}
