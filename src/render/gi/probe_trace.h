// Ray traces the light that reaches the irradiance probes. Positions are from the grid's origin.
#pragma once

#include "core/base/pool.h"
#include "core/simd/kernel.h"
#include "render/gi/bvh.h"
#include "render/scene/scene.h"

// Every probe looks the same ways, so their errors agree and do not show as noise. The first
// BOUNCE_RAYS cover the sphere by themselves, and carry the bounces after the first.
enum { PROBE_RAYS = 128, BOUNCE_RAYS = 32, PROBE_MOST_LAYERS = LIMIT_LIGHTS + 1 };

// Light is kept in layers that can be mixed later. The sky's goes into layer 0.
typedef struct {
    const ProbeGrid *grid;
    const BvhBox *boxes;
    const BvhNode *tree; // NULL when there are no boxes
    SkyDome dome;
    LightSource sources[LIMIT_LIGHTS];
    struct {
        int layer;
        bool shadows;
    } uses[LIMIT_LIGHTS];
    int source_count, layer_count;
} ProbeTrace;

// The layers one after another, each laid out as Probes says. Release with free().
ProbeLight *probe_trace_run(const ProbeTrace *trace, bool scalar, Pool *pool);

// The rest is between probe_trace.c and its kernel.

typedef struct {
    float way[3];
    float shares[FACE_COUNT];        // of each face's light
    float bounce_shares[FACE_COUNT]; // the same among the first BOUNCE_RAYS
} ProbeRay;

// What a ray met: a box, or -1; and the face of the probe that stands for the light there.
typedef struct {
    int32_t box, light;
} BounceHit;

typedef struct {
    const ProbeTrace *trace;
    ProbeRay rays[PROBE_RAYS];
    ProbeLight *light;      // zeroed; a probe's weight becomes 1 if it is in the open
    BounceHit *bounce_hits; // BOUNCE_RAYS for each probe
} Tracing;

// Traces the 2 × 2 × 2 probes from `corner`: the sky, and the first bounce of each source.
typedef void TraceProbes(const Tracing *tracing, const int corner[3]);
KERNEL_DECLARE(TraceProbes, trace_probes);
