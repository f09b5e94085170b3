// A point at a height h above an open surface is h from everything. Where some block is nearer to
// it than that, the surface is occluded. This is exact arithmetic on shapes, so it has no noise and
// does not depend on the camera.
#include "shade/fragment.h"
#include "shade/span.h"

// Only what is within this share of the height counts, so that a level neighbour does not.
static const float CLEARANCE = 0.94F;
// The share of light that each step can take away, lowest first.
static const float DEPTHS[OCCLUSION_STEPS] = {0.8F, 0.68F, 0.6F};

// The points above a run at one step.
typedef struct {
    V8 points[RUN_LENGTH];
    F8 closed[RUN_LENGTH]; // from 0 to 1
    int count, step, piece;
    Span span;
    float radius;
} Feelers;

// The boxes of the batch that come within the feelers' radius, as bits.
LANES_INLINE unsigned find_near(const BoxBatch *batch, const Feelers *feelers) {
    F8 square = f8_all(0);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        F8 above = f8_sub(f8_load(batch->least[axis]), f8_all(feelers->span.most[axis]));
        F8 below = f8_sub(f8_all(feelers->span.least[axis]), f8_load(batch->most[axis]));
        square = f8_add(square, f8_square(f8_max(f8_max(above, below), f8_all(0))));
    }
    return mask_bits(f8_greater(f8_all(feelers->radius * feelers->radius), square));
}

LANES_INLINE F8 beyond(F8 at, float edge) {
    return f8_max(f8_sub(f8_abs(at), f8_all(edge)), f8_all(0));
}

static void feel(const Occluder *block, Feelers *feelers) {
    float gain = 1 / feelers->radius, weight = block->weight[feelers->step];
    for (int n = 0; n < feelers->count; n++) {
        V8 at = v8_place(block->to_block, feelers->points[n]);
        F8 level = f8_add(f8_square(beyond(at.x, block->core[0])),
                          f8_square(beyond(at.z, block->core[2])));
        if (block->round > 0)
            level = f8_square(f8_max(f8_sub(f8_sqrt(level), f8_all(block->round)), f8_all(0)));
        F8 distance = f8_sqrt(f8_add(level, f8_square(beyond(at.y, block->core[1]))));
        F8 near = f8_clamp(f8_line(distance, -gain, 1 + block->bevel * gain), 0, 1);
        // Level where it starts, so that it has no edge.
        F8 closed = f8_mul(f8_square(near), f8_line(near, -weight, 2 * weight));
        feelers->closed[n] = f8_max(closed, feelers->closed[n]);
    }
}

static void feel_all(const Occluders *occluders, Feelers *feelers) {
    const OccluderStep *step = &occluders->steps[feelers->step];
    for (int group = 0; group * LANES * LANES < occluders->count; group++)
        for (unsigned batches = find_near(&step->groups[group], feelers); batches;
             batches &= batches - 1) {
            int batch = group * LANES + lanes_first(batches);
            for (unsigned items = find_near(&step->batches[batch], feelers); items;
                 items &= items - 1) {
                const Occluder *block = &occluders->items[batch * LANES + lanes_first(items)];
                if (block->piece != feelers->piece)
                    feel(block, feelers);
            }
        }
}

void KERNEL(occlusion_find)(const Occluders *occluders, int piece, const Hits *hits, int count,
                            F8 *open) {
    for (int n = 0; n < count; n++)
        open[n] = f8_all(1);
    if (!occluders->count || count < 1)
        return;
    Feelers feelers;
    feelers.count = count;
    feelers.piece = piece;
    for (int step = 0; step < OCCLUSION_STEPS; step++) {
        float height = occluders->steps[step].height;
        for (int n = 0; n < count; n++) {
            feelers.points[n] = v8_mad(hits[n].normal, f8_all(height), hits[n].position);
            feelers.closed[n] = f8_all(0);
        }
        feelers.step = step;
        feelers.radius = height * CLEARANCE;
        feelers.span = span_of(feelers.points, count);
        feel_all(occluders, &feelers);
        for (int n = 0; n < count; n++)
            open[n] = f8_mul(open[n], f8_line(feelers.closed[n], -DEPTHS[step], 1));
    }
}
