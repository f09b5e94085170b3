// The sound of a part landing on a floor, by modal synthesis: a sum of damped sinusoids.
#pragma once

#include "film/model/material.h"
#include "sound/dsp/clip.h"

#include <stdint.h>

enum { KNOCK_LENGTH = SAMPLE_RATE / 4 };

typedef struct {
    Vec3 foot, ground; // half-extents in metres
    double speed;      // m/s
    uint64_t seed;     // stands for just where and how it strikes
    MaterialKind foot_kind, ground_kind;
} Strike;

// KNOCK_LENGTH samples, of which the first is the moment of contact.
Clip knock_render(const Strike *strike);
