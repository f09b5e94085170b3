// Keyframed values: cubic Hermite splines, with monotone slopes (PCHIP; Fritsch and Butland 1984).
#pragma once

#include "core/base/arena.h"
#include "core/math/vec.h"

// How the span after a key is shaped.
typedef enum { EASE_SMOOTH, EASE_STOP, EASE_LINEAR, EASE_HOLD, EASE_SLOPES } Ease;
#define EASE_NAMES "smooth stop linear hold" // in that order

typedef struct {
    double time, value;
    double slope_in, slope_out; // units a second
    Ease ease;
    int line; // where the key was written, for messages
} Key;

// Keys in strictly rising time. A curve without keys is 0 everywhere.
typedef struct {
    const Key *keys;
    int count;
} Curve;

typedef struct {
    Curve x, y, z;
} Curve3;

// Works out the slopes of every key that is not EASE_SLOPES, from its ease and its neighbours.
void curve_settle_slopes(Key *keys, int count);
// The same for the keys of a cycle, whose times are phases in [0, 1): the first follows the last.
void curve_settle_cycle_slopes(Key *keys, int count);

// Exact at keys and between equal ones. Holds the first and last values outside them.
double curve_at(Curve curve, double time);
// Repeats with period 1.
double curve_cycle_at(Curve curve, double phase);
Vec3 curve3_at(const Curve3 *curve, double time);
// The value in the span from one key to the next.
double curve_span_at(const Key *from, const Key *to, double time);

Curve constant_curve(Arena *arena, double value);
Curve3 constant_curve3(Arena *arena, Vec3 value);
