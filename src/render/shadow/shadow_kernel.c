// Shadow map look-ups: which maps a run needs, and whether PCF or PCSS filters them.
#include "render/scene/lookup.h"
#include "render/shadow/pcss.h"

// Looking at a texel costs about this much less than filtering one fragment, sharply or softly.
enum { SHARP_TEXELS = 16, SOFT_TEXELS = 48 };

// How to read one map for a patch.
typedef struct {
    Shade sharp; // what the 4 × 4 filter would find
    bool soft;   // whether a penumbra touches the patch
    Penumbra penumbra;
} ShadowLookup;

// How many texels from a receiver the filter for a light of that `spread` may read.
SIMD_INLINE float filter_reach(float spread) {
    return spread > 0 ? SHADOW_WIDEST : 2;
}

// Not inlined, or gcc cannot see that a soft lookup has its penumbra.
__attribute__((noinline)) static void plan_lookup(ShadowLookup *lookup, const ShadowMap *map,
                                                  TexelPatch *patch) {
    Penumbra *penumbra = &lookup->penumbra;
    float gap;
    lookup->soft = false;
    lookup->sharp =
        classify_cells(map, &patch->bounds, patch->parallel, filter_reach(patch->spread), &gap);
    if (lookup->sharp != SHADE_MIXED)
        return;
    penumbra->gain = patch->spread * map->scale;
    penumbra->widest = gap < FLT_MAX ? gap * penumbra->gain : SHADOW_WIDEST;
    if (patch->spread > 0 && penumbra->widest > SHARP &&
        (gap == FLT_MAX || widest_penumbra(map, patch, penumbra->gain) > SHARP)) {
        penumbra_estimate(penumbra, map, patch);
        lookup->soft = penumbra->widest > SHARP;
    }
    lookup->sharp = classify_texels(map, patch, filter_reach(0), SHARP_TEXELS * RUN_FRAGMENTS);
    if (lookup->soft && lookup->sharp != SHADE_MIXED) {
        float reach = penumbra->widest < SHADOW_WIDEST ? penumbra->widest : SHADOW_WIDEST;
        lookup->soft =
            classify_texels(map, patch, reach, SOFT_TEXELS * RUN_FRAGMENTS) != lookup->sharp;
    }
}

static F8 blocked_sharply(const ShadowMap *map, const ShadowLookup *lookup,
                          const Receiver *receiver, bool rough) {
    if (lookup->sharp != SHADE_MIXED)
        return f8_all(lookup->sharp == SHADE_FULL ? 1.0F : 0.0F);
    F8 x = f8_line(receiver->u, map->scale, map->centre_x);
    F8 y = f8_line(receiver->v, map->scale, map->centre_y);
    // Compiled once for each filter.
    return rough ? pcf_filter(map, receiver, x, y, true) : pcf_filter(map, receiver, x, y, false);
}

// The share of the light that the map blocks. Only the `wanted` lanes are sure to be right.
SIMD_INLINE F8 blocked_by(const ShadowMap *map, const ShadowLookup *lookup,
                          const Receiver *receiver, I8 wanted, bool rough) {
    if (!lookup->soft)
        return blocked_sharply(map, lookup, receiver, rough);
    ReceiverPlane plane = plane_in(map, receiver);
    F8 radius = penumbra_at(&lookup->penumbra, &plane), zero = f8_all(0), sharp = zero, soft = zero;
    F8 softness = f8_clamp(f8_line(radius, 1 / SHARP, -1), 0, 1);
    I8 partly_sharp = f8_greater(f8_all(1), softness);
    if (mask_any(i8_and(wanted, partly_sharp)))
        sharp = f8_keep(partly_sharp, blocked_sharply(map, lookup, receiver, false));
    if (mask_any(i8_and(wanted, f8_greater(softness, zero))))
        soft = pcss_filter(&plane, radius);
    return f8_lerp(sharp, soft, softness);
}

// How far the map has a say for each receiver: 0 outside it, and 1 from `blend` texels inside.
SIMD_INLINE F8 reach_of(const ShadowMap *map, F8 x, F8 y, float blend) {
    F8 inside = f8_min(f8_min(x, f8_sub(f8_all((float)map->width), x)),
                       f8_min(y, f8_sub(f8_all((float)map->height), y)));
    return f8_clamp(f8_line(inside, 1 / blend, -2 / blend), 0, 1);
}

// Adds to `blocked` what the map blocks, and takes from `undecided` the share that it had a say in.
// Returns whether any is left.
static bool read_map(const ShadowMap *map, const TexelPatch *patch, const ShadowLookup *lookup,
                     float blend, bool within, F8 *undecided, F8 *blocked) {
    F8 zero = f8_all(0), left = zero;
    for (int n = 0; n < patch->count; n++) {
        const Receiver *receiver = &patch->receivers[n];
        F8 weight = undecided[n];
        if (!within)
            weight =
                f8_mul(weight, reach_of(map, f8_line(receiver->u, map->scale, map->centre_x),
                                        f8_line(receiver->v, map->scale, map->centre_y), blend));
        undecided[n] = f8_sub(undecided[n], weight);
        left = f8_max(undecided[n], left);
        I8 wanted = f8_greater(weight, zero);
        if (mask_any(wanted))
            blocked[n] =
                f8_mad(f8_keep(wanted, blocked_by(map, lookup, receiver, wanted, patch->rough)),
                       weight, blocked[n]);
    }
    return mask_any(f8_greater(left, zero));
}

// Over how many texels map `k` of a chain gives way at its edge.
SIMD_INLINE float blend_of(int k, int map_count) {
    return k + 1 == map_count ? 1 : SHADOW_BLEND;
}

SIMD_INLINE bool covers_fully(const ShadowMap *map, const Aabbf *bounds, float blend) {
    return footprint_within(map, footprint_in(map, bounds), blend + 2);
}

// Dims `strength` by a chain of maps, each read where the ones before it do not reach. Lanes left
// in the dark are no longer wanted. Returns whether any still is.
static bool apply_maps(const ShadowMap *maps, int map_count, TexelPatch *patch, F8 *strength) {
    F8 zero = f8_all(0), undecided[RUN_LENGTH], blocked[RUN_LENGTH];
    bool started = false, more = true;
    for (int k = 0; k < map_count && more; k++) {
        ShadowLookup lookup;
        plan_lookup(&lookup, &maps[k], patch);
        if (lookup.sharp == SHADE_OUTSIDE)
            continue;
        bool within = covers_fully(&maps[k], &patch->bounds, blend_of(k, map_count));
        if (lookup.sharp == SHADE_NONE && !lookup.soft && (within || k + 1 == map_count))
            break;
        for (int n = 0; !started && n < patch->count; n++) {
            undecided[n] = f8_keep(patch->wanted[n], f8_all(1));
            blocked[n] = zero;
        }
        started = true;
        more =
            read_map(&maps[k], patch, &lookup, blend_of(k, map_count), within, undecided, blocked);
    }
    if (!started)
        return true;
    I8 any = i8_all(0);
    for (int n = 0; n < patch->count; n++) {
        // The filter's weights sum to a hair under 1, and full shadow must be exactly 0.
        F8 lit = f8_max(f8_line(blocked[n], -1.00001F, 1), zero);
        strength[n] = f8_mul(strength[n], lit);
        patch->wanted[n] = i8_and(f8_greater(lit, zero), patch->wanted[n]);
        any = i8_or(any, patch->wanted[n]);
    }
    return mask_any(any);
}

// The face of the cube that each ray goes through, as one of six bits: +x, -x, +y, -y, +z or -z.
SIMD_INLINE I8 cube_face(V8 ray) {
    F8 x = f8_abs(ray.x), y = f8_abs(ray.y);
    I8 on_y = f8_greater(y, x), on_z = f8_greater(f8_abs(ray.z), f8_max(x, y));
    F8 major = f8_select(on_z, ray.z, f8_select(on_y, ray.y, ray.x));
    I8 axis = i8_select(on_z, i8_all(16), i8_select(on_y, i8_all(4), i8_all(1)));
    return i8_add(axis, i8_and(axis, f8_greater(f8_all(0), major)));
}

// Notes each hit's view as a bit, or 0 if it is unlit. Returns all the bits that came up.
static unsigned choose_views(const LightSource *source, const Hits *hits, int count,
                             const F8 *strength, I8 *bits) {
    I8 all = i8_all(0);
    for (int n = 0; n < count; n++) {
        I8 view = source->shadow->view_count == 1
                      ? i8_all(1)
                      : cube_face(v8_sub(hits[n].position, v8_all(source->at)));
        bits[n] = i8_and(view, f8_greater(strength[n], f8_all(0)));
        all = i8_or(all, bits[n]);
    }
    int32_t lanes[LANES], views = 0;
    i8_store(lanes, all);
    for (int k = 0; k < LANES; k++)
        views |= lanes[k];
    return (unsigned)views;
}

bool KERNEL(shadow_hides)(const LightSource *source, const Aabbf *box, float slack, bool rough) {
    V8 corners = aabb_corners(box);
    I8 faces = source->shadow->view_count == 1 ? i8_all(1)
                                               : cube_face(v8_sub(corners, v8_all(source->at)));
    Lookup face = lookup_of(faces);
    if (face.kind != LOOKUP_ONE)
        return false;
    const ShadowView *view = &source->shadow->views[lanes_first((unsigned)face.first)];
    V8 at = v8_place(view->to_view, corners);
    bool parallel = source->kind == LIGHT_SUN;
    if (!parallel && mask_bits(f8_greater(at.z, f8_all((float)CAMERA_NEAR))) != ALL_LANES)
        return false;
    at = project(at, parallel);
    Aabbf bounds = aabb_between(at, at);
    bounds.most[2] += slack * (parallel ? 1 : bounds.most[2] * bounds.most[2]);
    float reach = filter_reach(rough ? 0 : source->radius);
    for (int k = 0; k < view->cascade_count; k++) {
        const ShadowMap *map = &view->cascades[k];
        float gap;
        Shade shade = classify_cells(map, &bounds, parallel, reach, &gap);
        if (shade != SHADE_OUTSIDE)
            return shade == SHADE_FULL &&
                   covers_fully(map, &bounds, blend_of(k, view->cascade_count));
    }
    return false;
}

void KERNEL(shadow_apply)(const LightSource *source, const Hits *hits, int count, float slack,
                          bool rough, F8 *strength) {
    I8 bits[RUN_LENGTH];
    TexelPatch patch;
    patch.count = count;
    patch.parallel = source->kind == LIGHT_SUN;
    patch.rough = rough;
    patch.spread = rough ? 0 : source->radius;
    for (unsigned views = choose_views(source, hits, count, strength, bits); views;
         views &= views - 1) {
        int index = lanes_first(views);
        const ShadowView *view = &source->shadow->views[index];
        for (int n = 0; n < count; n++) {
            patch.wanted[n] = i8_equal(bits[n], i8_all(1 << index));
            patch.receivers[n] =
                receive(v8_place(view->to_view, hits[n].position),
                        v8_turn(view->to_view, hits[n].normal), patch.parallel, slack);
        }
        patch_bound(&patch);
        bool lit = apply_maps(view->cascades, view->cascade_count, &patch, strength);
        for (int k = 0; lit && k < view->group_count; k++)
            lit = apply_maps(&view->groups[k], 1, &patch, strength);
    }
}
