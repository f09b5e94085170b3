// A run of fragments, all of one piece or all of the sky, and the light that they send to the eye.
#pragma once

#include "core/simd/kernel.h"
#include "render/scene/scene.h"

#include <float.h>

// Each stage of lighting works through a whole run before the next starts. One vector at a time
// would leave the processor waiting on a single long chain of results.
enum { RUN_FRAGMENTS = 256, RUN_MULTIPLE = 16 };

typedef struct {
    _Alignas(64) float x[RUN_FRAGMENTS], y[RUN_FRAGMENTS]; // pixels
    float inverse_depth[RUN_FRAGMENTS];
    int32_t id[RUN_FRAGMENTS];
    int owner;   // 1 + the index of the surface, or 0 for the sky
    bool coarse; // each fragment is two pixels wide
} FragmentRun;

// The fragments that the rays of a run start from, about one in four, padded as a run is.
typedef struct {
    _Alignas(64) float position[3][RUN_FRAGMENTS], normal[3][RUN_FRAGMENTS],
        pixel_size[RUN_FRAGMENTS];
    int32_t x[RUN_FRAGMENTS], y[RUN_FRAGMENTS]; // halved, they number its square
    uint8_t fragments[RUN_FRAGMENTS];           // that each is
    uint8_t of_fragment[RUN_FRAGMENTS];         // the one that each fragment uses
    int count;
} RayOrigins;

// Round the points at which some fragments' occlusion was found: their own, and their nodes'.
typedef struct {
    float least[3], most[3];
} SampledBox;

#define NOTHING_SAMPLED ((SampledBox){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}})

static inline void sampled_box_widen(SampledBox *box, const float least[3], const float most[3]) {
    for (int axis = 0; axis < 3; axis++) {
        box->least[axis] = least[axis] < box->least[axis] ? least[axis] : box->least[axis];
        box->most[axis] = most[axis] > box->most[axis] ? most[axis] : box->most[axis];
    }
}

enum { REMEMBERED_NODES = 512 };

typedef struct {
    int32_t at[3], lattice; // a number for its piece, level and face, which is never 0
    const struct LightNode *node;
} RememberedNode;

// The nodes of soft light that a tile has read. It starts zeroed, but for `sampled`.
typedef struct {
    SampledBox sampled;
    RememberedNode remembered[REMEMBERED_NODES];
} TileNodes;

typedef struct {
    _Alignas(64) float channels[3][RUN_FRAGMENTS]; // linear red, green and blue
    TileNodes *nodes;                              // the caller's, which are added to
} RunLight;

// `count` is at least 1, and copies of earlier fragments follow the last, up to a multiple of
// RUN_MULTIPLE.
typedef void LightRun(const Scene *scene, const FragmentRun *run, int count, RunLight *light);

KERNEL_DECLARE(LightRun, light_run);
LightRun KERNEL_WIDE(light_run);
