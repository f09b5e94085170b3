// Sounds that go on are made by overlap-add. A grain is what one short stretch of time excites, and
// the ringing that follows. Each model is linear, so grains add up with no seam between them.
#pragma once

#include "sound/dsp/clip.h"

#include <stdint.h>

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
