// Tracing the light that reaches a lattice of probes. Positions are from the lattice's origin.
#pragma once

#include "core/base/pool.h"
#include "core/simd/kernel.h"
#include "render/gi/bvh.h"
#include "render/scene/scene.h"

// Every probe looks the same ways, so their errors agree and do not show as noise. The first
// ECHO_RAYS cover the sphere by themselves, and carry the bounces after the first.
enum { SURVEY_RAYS = 128, ECHO_RAYS = 32, SURVEY_MOST_LAYERS = LIMIT_LIGHTS + 1 };

// Light is kept in layers that can be mixed later. The sky's goes into layer 0.
typedef struct {
    const Lattice *lattice;
    const Block *blocks;
    const BlockNode *tree; // NULL when there are no blocks
    Dome dome;
    Source sources[LIMIT_LIGHTS];
    struct {
        int layer;
        bool shadows;
    } uses[LIMIT_LIGHTS];
    int source_count, layer_count;
} Survey;

// The layers one after another, each laid out as Probes says. Release with free().
ProbeLight *survey_light(const Survey *survey, bool scalar, Pool *pool);

// The rest is for use inside shade/ only.

typedef struct {
    float way[3];
    float shares[FACE_COUNT];      // of each face's light
    float echo_shares[FACE_COUNT]; // the same among the first ECHO_RAYS
} SurveyRay;

// What a ray met: a block, or -1; and the face of the probe that stands for the light there.
typedef struct {
    int32_t block, light;
} Echo;

typedef struct {
    const Survey *survey;
    SurveyRay rays[SURVEY_RAYS];
    ProbeLight *light; // zeroed; a probe's weight becomes 1 if it is in the open
    Echo *echoes;      // ECHO_RAYS for each probe
} Tracing;

// Traces the 2 × 2 × 2 probes from `corner`: the sky, and the first bounce of each source.
typedef void TraceProbes(const Tracing *tracing, const int corner[3]);
KERNEL_DECLARE(TraceProbes, trace_probes);
