#include "core/math/exact.h"

#include <math.h>

// Each constant is split so that its head times a whole number of up to 20 bits is exact.
static const double HALF_PI_HEAD = 0x1.921fb544p+0, HALF_PI_TAIL = 0x1.0b4611a626331p-34;
static const double LN2_HEAD = 0x1.62e42feep-1, LN2_TAIL = 0x1.a39ef35793c76p-33;

// The sine and cosine of quarter_turns × 90° + x, for |x| <= π/4, by Taylor's series.
static SinCos sincos_reduced(double quarter_turns, double x) {
    static const double SIN[] = {
        1.0 / 355687428096000, -1.0 / 1307674368000, 1.0 / 6227020800, -1.0 / 39916800,
        1.0 / 362880,          -1.0 / 5040,          1.0 / 120,        -1.0 / 6};
    static const double COS[] = {
        1.0 / 20922789888000, -1.0 / 87178291200, 1.0 / 479001600, -1.0 / 3628800,
        1.0 / 40320,          -1.0 / 720,         1.0 / 24,        -1.0 / 2};
    double square = x * x, sin_sum = 0, cos_sum = 0;
    for (int i = 0; i < 8; i++) {
        sin_sum = sin_sum * square + SIN[i];
        cos_sum = cos_sum * square + COS[i];
    }
    double s = x + x * square * sin_sum, c = 1 + square * cos_sum;
    double quadrant = quarter_turns - 4 * floor(quarter_turns / 4);
    // `0 - s` rather than `-s`, so that no zero comes out negative.
    if (quadrant == 1)
        return (SinCos){c, 0 - s};
    if (quadrant == 2)
        return (SinCos){0 - s, -c};
    if (quadrant == 3)
        return (SinCos){-c, s};
    return (SinCos){s, c};
}

SinCos exact_sincos_degrees(double degrees) {
    if (degrees == 0) // as most of a puppet's angles are
        return (SinCos){0, 1};
    double quarter_turns = floor(degrees / 90 + 0.5);
    return sincos_reduced(quarter_turns, (degrees - 90 * quarter_turns) * RADIANS_PER_DEGREE);
}

SinCos exact_sincos(double radians) {
    double quarter_turns = floor(radians * (2 / PI) + 0.5);
    return sincos_reduced(quarter_turns,
                          radians - quarter_turns * HALF_PI_HEAD - quarter_turns * HALF_PI_TAIL);
}

double exact_exp(double x) {
    if (!(x > -746))
        return isnan(x) ? x : 0;
    if (x > 710)
        return INFINITY;
    static const double TERMS[] = {1.0 / 6227020800, 1.0 / 479001600, 1.0 / 39916800, 1.0 / 3628800,
                                   1.0 / 362880,     1.0 / 40320,     1.0 / 5040,     1.0 / 720,
                                   1.0 / 120,        1.0 / 24,        1.0 / 6,        1.0 / 2};
    double doublings = floor(x / (LN2_HEAD + LN2_TAIL) + 0.5);
    double rest = x - doublings * LN2_HEAD - doublings * LN2_TAIL, sum = 0;
    for (int i = 0; i < 12; i++)
        sum = sum * rest + TERMS[i];
    return ldexp(1 + (rest + rest * rest * sum), (int)doublings);
}

// x + sign x³/3 + x⁵/5 + sign x⁷/7 ...: atanh for +1, atan for -1.
static double odd_series(double x, double sign, int terms) {
    double square = sign * x * x, sum = 0;
    for (int n = terms; n >= 1; n--)
        sum = sum * square + 1.0 / (2 * n + 1);
    return x + x * square * sum;
}

double exact_log(double x) {
    if (!(x > 0) || isinf(x))
        return x == 0 ? -INFINITY : x > 0 ? x : NAN;
    int doublings;
    double mantissa = frexp(x, &doublings);
    if (mantissa < 0.7071067811865476) {
        mantissa *= 2;
        doublings--;
    }
    double rest = 2 * odd_series((mantissa - 1) / (mantissa + 1), 1, 11);
    return doublings * LN2_HEAD + (rest + doublings * LN2_TAIL);
}

double exact_pow(double base, double exponent) {
    if (exponent == 0)
        return 1;
    return exponent == 1 ? base : exact_exp(exponent * exact_log(base));
}

double exact_atan2_degrees(double y, double x) {
    double across = fabs(x), up = fabs(y);
    if (across == 0 && up == 0)
        return 0;
    double slope = up > across ? across / up : up / across;
    double degrees = slope > 0.4142135623730950 // tan 22.5°
                         ? 45 + odd_series((slope - 1) / (slope + 1), -1, 21) / RADIANS_PER_DEGREE
                         : odd_series(slope, -1, 21) / RADIANS_PER_DEGREE;
    if (up > across)
        degrees = 90 - degrees;
    if (x < 0)
        degrees = 180 - degrees;
    return y < 0 ? -degrees : degrees;
}
