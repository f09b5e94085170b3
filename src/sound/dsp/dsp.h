// Signal processing that voices and foley share.
#pragma once

#include "core/math/exact.h"
#include "core/math/random.h"

#include <math.h>
#include <stdint.h>

// A short sound, held whole.
enum { SAMPLE_RATE = 48000, CHANNEL_COUNT = 2 };

typedef struct {
    float *samples; // mono; release with free()
    int count;
} Clip;

typedef struct {
    float (*samples)[CHANNEL_COUNT]; // left and right; release with free()
    int count;
} Stereo;

// Two-pole resonators, and noise. Frequencies and bandwidths are shares of the sample rate.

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

// Sounds that go on are made by overlap-add. A grain is what one short stretch of time excites, and
// the ringing that follows. Each model is linear, so grains add up with no seam between them.
enum {
    GRAIN_STEP = SAMPLE_RATE / 50, // samples between looks at the motion
    GRAIN_STEPS = 16,
    GRAIN_SPAN = GRAIN_STEPS * GRAIN_STEP, // that it excites
    GRAIN_LENGTH = GRAIN_SPAN + 4 * GRAIN_STEP,
};

typedef struct {
    int64_t first; // sample
    uint64_t seed; // the same for every grain of one sound
    double pitch;  // Hz
    // What drives it, at the start of each step and at the end of the last.
    double drive[GRAIN_STEPS + 1];
} Grain;

// Adds GRAIN_LENGTH samples to `samples`.
typedef void GrainModel(const Grain *grain, float *samples);

// Foley. Each has an RMS near 1 at the drive named.
// The drive is an angle in degrees, at 60 a second.
GrainModel grain_creak;
// The drive is a speed, at 0.5 m/s.
GrainModel grain_rustle;

// Ambience, which has no drive. Each has an RMS near 1 over a minute.
GrainModel grain_cricket, grain_wind, grain_hum;
