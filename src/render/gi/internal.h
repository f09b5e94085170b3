// What the files of render/gi share.
#pragma once

#include "core/base/pool.h"
#include "core/simd/kernel.h"
#include "render/context/context.h"
#include "render/scene/probes.h"
#include "render/scene/scene.h"

// bvh.c: A bounding volume hierarchy (BVH) of oriented boxes, built by median splits, for tracing
// probes.
typedef struct {
    float to_local[3][4]; // from a position, in metres
    float size[3];        // half-extents
    float bounds[2][3];   // its least and most position
    float albedo[3];
} BvhBox;

// A branch is followed by its first child. A leaf has a box, and no `second`.
typedef struct {
    float bounds[2][3];
    int second, box;
    int axis; // along which the first child comes first
} BvhNode;

// A tree over 2³¹ boxes is no deeper than this.
enum { BVH_DEPTH = 32 };

// Reorders the boxes, of which there is at least one. Release the result with free().
BvhNode *bvh_create(BvhBox *boxes, int count);

// probe_trace.c: Ray traces the light that reaches the irradiance probes. Positions are from the
// grid's origin.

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

// probe_keyframes.c: Where the irradiance probes go, and the frames at which they are traced.
// Between two of those the light is blended, by how far things have changed. An edit moves only the
// keyframes near it.

// Where a frame lies among the keyframes.
typedef struct {
    int keyframe; // the last that is not after it
    double share; // of the way from that one to the next
} KeyframeBlend;

typedef struct {
    ProbeGrid grid;
    float *standoffs;       // as in Probes
    KeyframeBlend *between; // for each frame
    int *frames;            // rising, from 0
    int count;
} ProbeKeyframes;

ProbeKeyframes *probe_keyframes_create(const RenderContext *context);
void probe_keyframes_destroy(ProbeKeyframes *keyframes);

// Whether a piece is large enough to block and return soft light. Of the actors' pieces, only those
// as broad as a door are: the rest are left to occlusion, which follows them frame by frame.
bool probe_keyframes_count_piece(const ProbeGrid *grid, const Film *film, int piece);

// Even round the action and the lamps, and ever wider beyond. A line is moved into each large wall
// or floor that lies along the world's axes, so that no cell has open probes on both sides of one.
ProbeGrid probe_grid_make(const RenderContext *context);
