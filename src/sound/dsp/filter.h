// Two-pole resonators, and noise. Frequencies and bandwidths are shares of the sample rate.
#pragma once

#include "core/math/exact.h"
#include "core/math/random.h"

#include <math.h>

// Starts zeroed, and may be retuned as it runs.
typedef struct {
    double gain, first, second; // the weights of the input, and of the two values remembered
    double last, before;
} Resonator;

// The gain at 0 Hz is 1.
static inline void resonator_tune(Resonator *filter, double frequency, double bandwidth) {
    double radius = exact_exp(-PI * bandwidth);
    filter->first = 2 * radius * exact_sincos(2 * PI * frequency).cos;
    filter->second = -radius * radius;
    filter->gain = 1 - filter->first - filter->second;
}

static inline double resonator_step(Resonator *filter, double input) {
    double output =
        filter->gain * input + filter->first * filter->last + filter->second * filter->before;
    filter->before = filter->last;
    filter->last = output;
    return output;
}

// The inverse of resonator_step(): a notch where that has a peak.
static inline double resonator_step_inverse(Resonator *filter, double input) {
    double output =
        (input - filter->first * filter->last - filter->second * filter->before) / filter->gain;
    filter->before = filter->last;
    filter->last = input;
    return output;
}

// A band pass, with zeros at both ends of the spectrum and a gain of 1 at its peak.
static inline double resonator_step_band(Resonator *filter, double input) {
    double before = filter->before;
    return (resonator_step(filter, input) - before) * (1 + filter->second) / (2 * filter->gain);
}

// White, with an RMS of 1.
static inline double noise_at(uint64_t seed, int64_t index) {
    return (random_unit(seed, (uint64_t)index) - 0.5) * 3.4641016151377544;
}

// From -1 to 1, with a new value at each whole `x` and no corner between them.
static inline double noise_smooth(uint64_t seed, double x) {
    double whole = floor(x);
    uint64_t index = (uint64_t)(int64_t)whole;
    return 2 * lerp(random_unit(seed, index), random_unit(seed, index + 1), smoothstep(x - whole)) -
           1;
}

static inline double gain_of_decibels(double decibels) {
    return exact_exp(decibels * 0.11512925464970229);
}
