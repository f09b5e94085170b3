// Eight occluders at a time, at one node. They are taken to overlap at random.
#include "render/occlusion/ellipsoid.h"

// Where occluders hide less than this, they are taken to be a third as bright as the rest.
static const double SLIGHT = 0.002;

// Shadows, which may overlap or run off their surfaces, leave at least this share of the light.
static const double LEAST_LEFT = 0.25;

// An actor that changes a node's light by less than this share is not worth a ray.
static const double UNSIGHTED = 0.01;

enum { SIGHT_LINES = 3 };

// Over one actor's occluders.
typedef struct {
    F8 open, beam_open, hidden;
    V8 radiance, emitted; // each times its form factor
    F8 most;              // the greatest form factor in each lane,
    V8 middle;            // and where that occluder is
} ActorSums;

typedef struct {
    double open, beam_open, hidden;
    Vec3 radiance, emitted;
} NodeSums;

static ActorSums no_actor(void) {
    F8 zero = f8_all(0);
    V8 none = {zero, zero, zero};
    return (ActorSums){f8_all(1), f8_all(1), zero, none, none, zero, none};
}

SIMD_INLINE V8 load_row(const float row[][OCCLUDER_BATCH], int first) {
    return (V8){f8_load(row[0] + first), f8_load(row[1] + first), f8_load(row[2] + first)};
}

SIMD_INLINE V8 v8_keep(I8 mask, V8 v) {
    return (V8){f8_keep(mask, v.x), f8_keep(mask, v.y), f8_keep(mask, v.z)};
}

// The share of a beam that each stops. It is blurred by the beam's width there, keeping its area.
SIMD_INLINE F8 beam_stopped(const Beam *beam, V8 squares, V8 at, V8 way) {
    F8 one = f8_all(1), along = f8_sub(f8_all(0), v8_dot(at, way));
    V8 blurred = v8_shift(squares, f8_scale(f8_square(along), beam->spread)),
       slope = v8_over(way, blurred);
    F8 steep = v8_dot(slope, way),
       miss = f8_sub(v8_dot(v8_over(at, blurred), at), f8_div(f8_square(v8_dot(slope, at)), steep));
    F8 peak = f8_sqrt(f8_div(f8_mul(v8_product(squares), v8_dot(v8_over(way, squares), way)),
                             f8_mul(v8_product(blurred), steep)));
    F8 inside = f8_ease(
        f8_clamp(f8_line(f8_div(f8_sub(one, miss), f8_line(peak, -0.7F, 1)), 0.5F, 0.5F), 0, 1));
    I8 between = i8_and(f8_greater(along, f8_all(0)), f8_greater(f8_all(beam->distance), along));
    return f8_keep(between, f8_clamp(f8_mul(peak, inside), 0, 1));
}

SIMD_INLINE V8 turn_by_rows(const V8 rows[3], V8 v) {
    return (V8){v8_dot(rows[0], v), v8_dot(rows[1], v), v8_dot(rows[2], v)};
}

SIMD_INLINE void add_occluders(const OccluderBatch *batch, int first, I8 within, V8 at, V8 normal,
                               V8 gradient, const Beam *beam, ActorSums *sums) {
    V8 rows[3];
    F8 local[3], radiance[3];
#pragma GCC unroll 3
    for (int k = 0; k < 3; k++) {
        rows[k] = load_row(batch->to_local[k], first);
        local[k] = f8_add(v8_dot(rows[k], at), f8_load(batch->to_local[k][3] + first));
    }
    V8 squares = load_row(batch->squares, first), from = {local[0], local[1], local[2]};
    normal = turn_by_rows(rows, normal);
    within = i8_and(within, is_above_horizon(squares, from, normal));
    bool is_shadow = batch->actor < 0; // which the boards beside its own cannot see
    if (is_shadow)
        within = i8_and(within, f8_greater(f8_all(0.9F), normal.z));
    if (!mask_any(within))
        return;
    EllipsoidView view = mask_any(i8_without(within, is_distant(squares, from)))
                             ? ellipsoid_view(squares, from, normal)
                             : ellipsoid_view_distant(squares, from, normal);
    F8 fade = f8_keep(within, fade_out(view.gap, f8_load(batch->range + first))),
       seen = f8_mul(view.hidden, fade);
    if (is_shadow)
        seen = f8_mul(seen, f8_clamp(f8_line(normal.z, -3, 2.7F), 0, 1));
    if (beam->share > 0 && !is_shadow) {
        F8 stopped = beam_stopped(beam, squares, from, turn_by_rows(rows, v8_all(beam->way)));
        stopped = f8_mul(f8_mul(stopped, fade), f8_load(batch->opacity + first));
        sums->beam_open = f8_mul(sums->beam_open, f8_sub(f8_all(1), stopped));
    }
    I8 counts = f8_greater(seen, f8_all(0));
    V8 away = v8_keep(counts, v8_mad(rows[0], view.away.x,
                                     v8_mad(rows[1], view.away.y, v8_scale(rows[2], view.away.z))));
#pragma GCC unroll 3
    for (int k = 0; k < 3; k++)
        radiance[k] = f8_add(v8_dot(load_row(batch->radiance[k], first), away),
                             f8_load(batch->radiance[k][3] + first));
    F8 hidden = f8_mul(seen, f8_load(batch->opacity + first));
    V8 shown = {radiance[0], radiance[1], radiance[2]};
    // More is lost where the light comes from.
    F8 brightness = f8_clamp(f8_line(v8_dot(gradient, away), -1.5F * (1 - beam->share), 1), 0, 3);
    F8 far = f8_sub(f8_all(1), near_share(view.gap, f8_load(batch->near + first)));
    sums->open = f8_mul(sums->open,
                        f8_clamp(f8_sub(f8_all(1), f8_mul(f8_mul(hidden, far), brightness)), 0, 1));
    sums->hidden = f8_add(sums->hidden, hidden);
    sums->radiance =
        v8_mad(v8_max(shown, (V8){f8_all(0), f8_all(0), f8_all(0)}), hidden, sums->radiance);
    sums->emitted = v8_mad(shown, f8_sub(seen, hidden), sums->emitted);
    I8 greatest = f8_greater(seen, sums->most);
    V8 middle = load_row(batch->sighted_at, first);
    sums->most = f8_max(seen, sums->most);
    sums->middle = (V8){f8_select(greatest, middle.x, sums->middle.x),
                        f8_select(greatest, middle.y, sums->middle.y),
                        f8_select(greatest, middle.z, sums->middle.z)};
}

SIMD_INLINE double f8_total(F8 a) {
    for (int width = LANES; width > 1; width /= 2)
        a = f8_add_pairs(a, a);
    return f8_lane(a, 0);
}

SIMD_INLINE double f8_product(F8 a) {
    for (int step = LANES / 2; step; step /= 2)
        a = f8_mul(a, f8_pick(a, i8_xor(i8_ramp(), i8_all(step))));
    return f8_lane(a, 0);
}

SIMD_INLINE Vec3 v8_total(V8 v) {
    return (Vec3){f8_total(v.x), f8_total(v.y), f8_total(v.z)};
}

// Whether the node sees any of the few occluders that matter most.
static bool is_in_sight(const Keyframe *keyframe, const OccludedNode *receiver,
                        const ActorSums *sums) {
    F8 most = sums->most;
    for (int line = 0; line < SIGHT_LINES && f8_most(most) > 0; line++) {
        int lane = lanes_first(ALL_LANES & ~mask_bits(f8_greater(f8_all(f8_most(most)), most)));
        most = f8_select(i8_equal(i8_ramp(), i8_all(lane)), f8_all(0), most);
        Vec3 middle = {f8_lane(sums->middle.x, lane), f8_lane(sums->middle.y, lane),
                       f8_lane(sums->middle.z, lane)};
        Vec3 offset = vec_sub(vec_add(receiver->eye, middle), receiver->at);
        if (!KERNEL(ray_blocked)(&keyframe->solids,
                                 &(TraceRay){receiver->at, vec_unit(offset), vec_length(offset)},
                                 SIDE_FRONT))
            return true;
    }
    return false;
}

// An actor that is out of sight counts as just as bright as what it would hide.
static void add_actor(const Keyframe *keyframe, const OccludedNode *receiver, int actor,
                      const ActorSums *sums, Vec3 light, NodeSums *node) {
    if (!(f8_most(sums->most) > 0))
        return;
    double hidden = f8_total(sums->hidden);
    node->hidden += hidden;
    Vec3 radiance = v8_total(sums->radiance), emitted = v8_total(sums->emitted);
    double added = luminance(radiance) + fabs(luminance(emitted));
    double beam_open = f8_product(sums->beam_open);
    bool matters = hidden + receiver->beam.share * (1 - beam_open) > UNSIGHTED ||
                   added > UNSIGHTED * luminance(light);
    if (matters && actor != receiver->actor && !is_in_sight(keyframe, receiver, sums)) {
        node->radiance = vec_add(node->radiance, vec_scale(light, hidden));
        return;
    }
    node->open *= f8_product(sums->open);
    node->beam_open *= beam_open;
    node->radiance = vec_add(node->radiance, radiance);
    node->emitted = vec_add(node->emitted, emitted);
}

void KERNEL(occlude_node)(const Occluders *occluders, const Keyframe *keyframe,
                          const OccludedNode *receiver, LightNode *node) {
    Aabbf box;
    float normal[3];
    scene_vector(box.least, vec_from(node->at));
    scene_vector(box.most, vec_from(node->at));
    scene_vector(normal, receiver->normal);
    Vec3 light = vec_from(node->light);
    NodeSums all = {1, 1, SLIGHT, vec_scale(light, SLIGHT / 3), {0, 0, 0}};
    ActorSums sums = no_actor();
    int actor = -1;
    for (int group = 0; group * OCCLUDER_BATCH < occluders->count; group++)
        for (unsigned bits = batches_meeting(&occluders->far_boxes[group], &box); bits;
             bits &= bits - 1) {
            const OccluderBatch *batch =
                &occluders->batches[group * OCCLUDER_BATCH + lanes_first(bits)];
            if (batch->actor != actor) {
                add_actor(keyframe, receiver, actor, &sums, light, &all);
                sums = no_actor();
                actor = batch->actor;
            }
            for (int first = 0; first < batch->count; first += LANES) {
                I8 within = occluders_within(batch, first, batch->range, &box, receiver->piece);
                if (mask_any(within))
                    add_occluders(batch, first, within, v8_all(box.least), v8_all(normal),
                                  v8_all(node->gradient), &receiver->beam, &sums);
            }
        }
    add_actor(keyframe, receiver, actor, &sums, light, &all);
    Vec3 radiance = vec_scale(all.radiance, 1 / all.hidden);
    // The side of an occluder that faces a surface is lit by it, and so darkens with it.
    radiance = vec_scale(radiance, 1 / (2 - all.open));
    scene_vector(node->occluders, radiance);
    light = vec_scale(light, 1 - receiver->beam.share * (1 - all.beam_open));
    light = vec_max(vec_add(light, all.emitted), vec_scale(light, LEAST_LEFT));
    scene_vector(node->light, vec_lerp(radiance, light, all.open));
}
