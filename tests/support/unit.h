// cmocka, with what it needs before it, and helpers for numbers.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "core/math/random.h"
#include "core/math/vec.h"

#define assert_near(actual, expected, tolerance)                                                   \
    check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
#define assert_vec_near(actual, expected, tolerance)                                               \
    check_near(vec_distance(actual, expected), 0, tolerance, "distance of " #actual, __FILE__,     \
               __LINE__)

static inline void check_near(double actual, double expected, double tolerance, const char *what,
                              const char *file, int line) {
    if (fabs(actual - expected) <= tolerance)
        return;
    print_error("%s is %.17g, not within %g of %.17g\n", what, actual, tolerance, expected);
    _fail(file, line);
}

// A seeded stream of numbers for property tests.
typedef struct {
    uint64_t seed, thrown;
} Dice;

static inline double dice_between(Dice *dice, double low, double high) {
    return low + (high - low) * random_unit(dice->seed, dice->thrown++);
}

static inline int dice_below(Dice *dice, int count) {
    return (int)dice_between(dice, 0, count);
}

static inline Vec3 dice_vec(Dice *dice, double low, double high) {
    double x = dice_between(dice, low, high), y = dice_between(dice, low, high);
    return (Vec3){x, y, dice_between(dice, low, high)};
}
