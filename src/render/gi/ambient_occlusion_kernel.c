// A point at a height h above an open surface is h from everything. Where some block is nearer to
// it than that, the surface is occluded. This is exact arithmetic on shapes, so it has no noise and
// does not depend on the camera.
#include "render/scene/fragment.h"

#include <math.h>

// Only what is within this share of the height counts, so that a level neighbour does not.
static const float CLEARANCE = 0.94F;
// The share of light that each step can take away, lowest first.
static const float DEPTHS[OCCLUSION_STEPS] = {0.8F, 0.68F, 0.6F};

// The points above a run at one step. They are worked out when a block is first found near them.
typedef struct {
    const Spread *spread;
    int step;
    float height, radius;
    Span span;
    bool placed;
    V8 points[RUN_LENGTH];
    F8 closed[RUN_LENGTH]; // from 0 to 1
} Feelers;

// The boxes of the batch that come within the feelers' radius, as bits.
LANES_INLINE unsigned find_near(const BoxBatch *batch, const Feelers *feelers) {
    unsigned near = 0;
    for (int first = 0; first < OCCLUDER_BATCH; first += LANES) {
        F8 square = f8_all(0);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            F8 above =
                f8_sub(f8_load(batch->least[axis] + first), f8_all(feelers->span.most[axis]));
            F8 below =
                f8_sub(f8_all(feelers->span.least[axis]), f8_load(batch->most[axis] + first));
            square = f8_add(square, f8_square(f8_max(f8_max(above, below), f8_all(0))));
        }
        near |= mask_bits(f8_greater(f8_all(feelers->radius * feelers->radius), square)) << first;
    }
    return near;
}

LANES_INLINE F8 beyond(F8 at, float edge) {
    return f8_max(f8_sub(f8_abs(at), f8_all(edge)), f8_all(0));
}

static void place_feelers(Feelers *feelers) {
    feelers->placed = true;
    for (int n = 0; n < feelers->spread->count; n++) {
        const Hits *hits = &feelers->spread->hits[n];
        feelers->points[n] = v8_mad(hits->normal, f8_all(feelers->height), hits->position);
        feelers->closed[n] = f8_all(0);
    }
}

// Whether the feelers' box comes within their radius of the block's, along each of its own axes.
LANES_INLINE bool may_feel(const Occluder *block, const Feelers *feelers) {
    const Span *span = &feelers->span;
    float square = 0;
#pragma GCC unroll 3
    for (int k = 0; k < 3; k++) {
        float twice_at = 2 * block->to_block[k][3], twice_reach = 0;
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            twice_at += block->to_block[k][axis] * (span->most[axis] + span->least[axis]);
            twice_reach += fabsf(block->to_block[k][axis]) * (span->most[axis] - span->least[axis]);
        }
        float gap = (fabsf(twice_at) - twice_reach) / 2 - block->core[k];
        square += gap > 0 ? gap * gap : 0;
    }
    float within = feelers->radius + block->round + block->bevel;
    return square < within * within;
}

LANES_INLINE void feel_all_over(const Occluder *block, Feelers *feelers, bool upright, bool round) {
    const Occluder own = *block; // a copy, which the stores cannot alias
    float gain = 1 / feelers->radius, weight = own.weight[feelers->step];
    const float shift[3] = {own.to_block[0][3], own.to_block[1][3], own.to_block[2][3]};
    for (int n = 0, count = feelers->spread->count; n < count; n++) {
        V8 at = upright ? v8_add(feelers->points[n], v8_all(shift))
                        : v8_place(own.to_block, feelers->points[n]);
        F8 level =
            f8_add(f8_square(beyond(at.x, own.core[0])), f8_square(beyond(at.z, own.core[2])));
        if (round)
            level = f8_square(f8_max(f8_sub(f8_sqrt(level), f8_all(own.round)), f8_all(0)));
        F8 distance = f8_sqrt(f8_add(level, f8_square(beyond(at.y, own.core[1]))));
        F8 near = f8_clamp(f8_line(distance, -gain, 1 + own.bevel * gain), 0, 1);
        // Level where it starts, so that it has no edge.
        F8 closed = f8_mul(f8_square(near), f8_line(near, -weight, 2 * weight));
        feelers->closed[n] = f8_max(closed, feelers->closed[n]);
    }
}

static void feel(const Occluder *block, Feelers *feelers) {
    if (block->piece == feelers->spread->piece || !may_feel(block, feelers))
        return;
    if (!feelers->placed)
        place_feelers(feelers);
    if (block->upright && block->round == 0) // compiled apart, as most of a set is such boxes
        feel_all_over(block, feelers, true, false);
    else
        feel_all_over(block, feelers, false, block->round > 0);
}

static void feel_all(const Occluders *occluders, Feelers *feelers) {
    const OccluderStep *step = &occluders->steps[feelers->step];
    for (int group = 0; group * OCCLUDER_BATCH * OCCLUDER_BATCH < occluders->count; group++)
        for (unsigned batches = find_near(&step->groups[group], feelers); batches;
             batches &= batches - 1) {
            int batch = group * OCCLUDER_BATCH + lanes_first(batches);
            for (unsigned items = find_near(&step->batches[batch], feelers); items;
                 items &= items - 1)
                feel(&occluders->items[batch * OCCLUDER_BATCH + lanes_first(items)], feelers);
        }
}

void KERNEL(occlusion_find)(const Occluders *occluders, const Spread *spread, F8 *open) {
    static const float NO_SHIFT[3] = {0};
    for (int n = 0; n < spread->count; n++)
        open[n] = f8_all(1);
    Feelers feelers;
    feelers.spread = spread;
    for (int step = 0; occluders->count && step < OCCLUSION_STEPS; step++) {
        feelers.step = step;
        feelers.height = occluders->steps[step].height;
        feelers.radius = feelers.height * CLEARANCE;
        feelers.span = span_along(&spread->positions, NO_SHIFT, &spread->normals, feelers.height);
        feelers.placed = false;
        feel_all(occluders, &feelers);
        for (int n = 0; feelers.placed && n < spread->count; n++)
            open[n] = f8_mul(open[n], f8_line(feelers.closed[n], -DEPTHS[step], 1));
    }
}
