// A film's sounds, other than its lines and its footfalls.
#pragma once

#include "core/math/curve.h"
#include "film/model/measure.h"

// The first three are foley, which the motion makes. The rest are ambience.
typedef enum {
    EFFECT_CLATTER,
    EFFECT_RUSTLE,
    EFFECT_CREAK,
    EFFECT_CRICKETS,
    EFFECT_WIND,
    EFFECT_HUM
} EffectKind;

typedef struct {
    const char *name;
    Origin origin;
    EffectKind kind;
    Curve level;         // RMS in dBFS; a clatter has none
    double pitch;        // Hz
    const bool *pieces;  // of a clatter or a rustle, by piece
    const bool *against; // what a clatter strikes, by piece; NULL for the ground
    double within;       // m: how near that a part of a clatter counts as landed
    int actor;           // whose `joint` creaks, or whose `channel` scales an ambience; or -1
    int joint, channel;
    bool placed; // otherwise an ambience is all round
    Landmark at;
} Effect;

// The place in which voices and foley are heard.
typedef struct {
    double reflection; // its amplitude against the direct sound's; 0 in the open air
    double size;       // m: how much further the first echo travels
    double decay;      // seconds to fall by 60 dB
} Acoustics;

typedef struct {
    const Effect *items; // in order of name
    int count;
    Acoustics acoustics;
} Effects;

static inline bool effect_is_ambience(const Effect *effect) {
    return effect->kind >= EFFECT_CRICKETS;
}

// The first clatter on the ground that `piece` has a part in, or NULL.
const Effect *effects_clatter_of(const Effects *effects, int piece);
// Whether `piece` strikes or is struck in any clatter.
bool effects_knock_with(const Effects *effects, int piece);
