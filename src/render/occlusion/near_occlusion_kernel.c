// One occluder at a time, at each fragment of a run.
#include "render/occlusion/ellipsoid.h"
#include "render/occlusion/near_occlusion.h"

static void occlude_run(const OccluderBatch *batch, int k, const HitBatch *run_hits, F8 *open) {
    float rows[3][4], squares[3], grown[3];
    for (int axis = 0; axis < 3; axis++) {
        for (int column = 0; column < 4; column++)
            rows[axis][column] = batch->to_local[axis][column][k];
        squares[axis] = batch->squares[axis][k];
        grown[axis] = 1 / (sqrtf(squares[axis]) + batch->near[k]);
    }
    F8 near = f8_all(batch->near[k]);
    for (int n = 0; n < run_hits->count; n++) {
        const Hits *hits = &run_hits->hits[n];
        V8 at = v8_place(rows, hits->position), scaled = v8_mul(at, v8_all(grown));
        I8 within = f8_greater(f8_all(1), v8_dot(scaled, scaled));
        if (!mask_any(within))
            continue;
        V8 normal = v8_turn(rows, hits->normal);
        within = i8_and(within, is_above_horizon(v8_all(squares), at, normal));
        if (!mask_any(within))
            continue;
        EllipsoidView view = ellipsoid_view(v8_all(squares), at, normal);
        F8 hidden = f8_keep(within, f8_mul(view.hidden, near_share(view.gap, near)));
        open[n] = f8_mul(open[n], f8_sub(f8_all(1), hidden));
    }
}

bool KERNEL(near_occlusion)(const Occluders *occluders, const HitBatch *run_hits, F8 *open) {
    bool any = false;
    for (int group = 0; group * OCCLUDER_BATCH < occluders->count; group++)
        for (unsigned bits = batches_meeting(&occluders->near_boxes[group], &run_hits->positions);
             bits; bits &= bits - 1) {
            const OccluderBatch *batch =
                &occluders->batches[group * OCCLUDER_BATCH + lanes_first(bits)];
            unsigned near = 0;
            for (int first = 0; first < OCCLUDER_BATCH; first += LANES)
                near |= mask_bits(occluders_within(batch, first, batch->near, &run_hits->positions,
                                                   run_hits->piece))
                        << first;
            for (int n = 0; near && !any && n < run_hits->count; n++)
                open[n] = f8_all(1);
            any = any || near;
            for (; near; near &= near - 1)
                occlude_run(batch, lanes_first(near), run_hits, open);
        }
    return any;
}
