// Distance-field ambient occlusion. A point at a height h above an open surface is h from
// everything, so where an occluder is nearer to it than that, the surface is occluded. The
// distances are analytic, so it has no noise and does not depend on the camera.
#include "render/scene/fragment.h"

#include <math.h>

// Only what is within this share of the height counts, so that a level neighbour does not.
static const float CLEARANCE = 0.94F;
// The share of light that each step can take away, lowest first.
static const float DEPTHS[OCCLUSION_STEPS] = {0.8F, 0.68F, 0.6F};

// The points above a run at one step. They are placed once an occluder is found near them.
typedef struct {
    const HitBatch *run_hits;
    int step;
    float height, radius;
    Aabbf box;
    bool placed;
    V8 points[RUN_LENGTH];
    F8 occlusion[RUN_LENGTH]; // from 0 to 1
} OcclusionSamples;

// The boxes of the batch that come within the samples' radius, as bits.
SIMD_INLINE unsigned find_near(const BoxBatch *batch, const OcclusionSamples *samples) {
    unsigned near = 0;
    for (int first = 0; first < OCCLUDER_BATCH; first += LANES) {
        F8 square = f8_all(0);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            F8 above = f8_sub(f8_load(batch->least[axis] + first), f8_all(samples->box.most[axis]));
            F8 below = f8_sub(f8_all(samples->box.least[axis]), f8_load(batch->most[axis] + first));
            square = f8_add(square, f8_square(f8_max(f8_max(above, below), f8_all(0))));
        }
        near |= mask_bits(f8_greater(f8_all(samples->radius * samples->radius), square)) << first;
    }
    return near;
}

SIMD_INLINE F8 beyond(F8 at, float edge) {
    return f8_max(f8_sub(f8_abs(at), f8_all(edge)), f8_all(0));
}

static void place_samples(OcclusionSamples *samples) {
    samples->placed = true;
    for (int n = 0; n < samples->run_hits->count; n++) {
        const Hits *hits = &samples->run_hits->hits[n];
        samples->points[n] = v8_mad(hits->normal, f8_all(samples->height), hits->position);
        samples->occlusion[n] = f8_all(0);
    }
}

// Whether the samples' box comes within their radius of the occluder's, along each of its own axes.
SIMD_INLINE bool may_occlude(const Occluder *occluder, const OcclusionSamples *samples) {
    const Aabbf *box = &samples->box;
    float square = 0;
#pragma GCC unroll 3
    for (int k = 0; k < 3; k++) {
        float twice_at = 2 * occluder->to_local[k][3], twice_reach = 0;
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            twice_at += occluder->to_local[k][axis] * (box->most[axis] + box->least[axis]);
            twice_reach +=
                fabsf(occluder->to_local[k][axis]) * (box->most[axis] - box->least[axis]);
        }
        float gap = (fabsf(twice_at) - twice_reach) / 2 - occluder->core[k];
        square += gap > 0 ? gap * gap : 0;
    }
    float within = samples->radius + occluder->round + occluder->bevel;
    return square < within * within;
}

SIMD_INLINE void occlude_samples(const Occluder *occluder, OcclusionSamples *samples, bool upright,
                                 bool round) {
    const Occluder own = *occluder; // a copy, which the stores cannot alias
    float gain = 1 / samples->radius, weight = own.weight[samples->step];
    const float shift[3] = {own.to_local[0][3], own.to_local[1][3], own.to_local[2][3]};
    for (int n = 0, count = samples->run_hits->count; n < count; n++) {
        V8 at = upright ? v8_add(samples->points[n], v8_all(shift))
                        : v8_place(own.to_local, samples->points[n]);
        F8 level =
            f8_add(f8_square(beyond(at.x, own.core[0])), f8_square(beyond(at.z, own.core[2])));
        if (round)
            level = f8_square(f8_max(f8_sub(f8_sqrt(level), f8_all(own.round)), f8_all(0)));
        F8 distance = f8_sqrt(f8_add(level, f8_square(beyond(at.y, own.core[1]))));
        F8 near = f8_clamp(f8_line(distance, -gain, 1 + own.bevel * gain), 0, 1);
        // Level where it starts, so that it has no edge.
        F8 occlusion = f8_mul(f8_square(near), f8_line(near, -weight, 2 * weight));
        samples->occlusion[n] = f8_max(occlusion, samples->occlusion[n]);
    }
}

static void apply_occluder(const Occluder *occluder, OcclusionSamples *samples) {
    if (occluder->piece == samples->run_hits->piece || !may_occlude(occluder, samples))
        return;
    if (!samples->placed)
        place_samples(samples);
    if (occluder->upright && occluder->round == 0) // compiled apart, as most of a set is such boxes
        occlude_samples(occluder, samples, true, false);
    else
        occlude_samples(occluder, samples, false, occluder->round > 0);
}

static void apply_occluders(const Occluders *occluders, OcclusionSamples *samples) {
    const OccluderStep *step = &occluders->steps[samples->step];
    for (int group = 0; group * OCCLUDER_BATCH * OCCLUDER_BATCH < occluders->count; group++)
        for (unsigned batches = find_near(&step->groups[group], samples); batches;
             batches &= batches - 1) {
            int batch = group * OCCLUDER_BATCH + lanes_first(batches);
            for (unsigned items = find_near(&step->batches[batch], samples); items;
                 items &= items - 1)
                apply_occluder(&occluders->items[batch * OCCLUDER_BATCH + lanes_first(items)],
                               samples);
        }
}

void KERNEL(ambient_occlusion)(const Occluders *occluders, const HitBatch *run_hits, F8 *open) {
    static const float NO_SHIFT[3] = {0};
    for (int n = 0; n < run_hits->count; n++)
        open[n] = f8_all(1);
    OcclusionSamples samples;
    samples.run_hits = run_hits;
    for (int step = 0; occluders->count && step < OCCLUSION_STEPS; step++) {
        samples.step = step;
        samples.height = occluders->steps[step].height;
        samples.radius = samples.height * CLEARANCE;
        samples.box =
            aabb_along(&run_hits->positions, NO_SHIFT, &run_hits->normals, samples.height);
        samples.placed = false;
        apply_occluders(occluders, &samples);
        for (int n = 0; samples.placed && n < run_hits->count; n++)
            open[n] = f8_mul(open[n], f8_line(samples.occlusion[n], -DEPTHS[step], 1));
    }
}
