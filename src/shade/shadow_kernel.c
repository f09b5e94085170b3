// Shadow lookups: which maps a run needs, and which filter. See shadow_filter.h.
#include "shade/fragment.h"
#include "shade/shadow_filter.h"

#include <float.h>
#include <stddef.h>

// A run's receivers in one view, and the bounds of those that are wanted.
typedef struct {
    Receiver receivers[RUN_LENGTH];
    F8 wanted[RUN_LENGTH]; // 1 or 0
    int count;
    bool rough;
    float
        spread; // a penumbra's radius, in u, for each unit of nearness between blocker and receiver
    float least_u, most_u, least_v, most_v;
    float least_nearness, most_nearness, most_lift;
} Patch;

static void bound_patch(Patch *patch) {
    F8 high = f8_all(FLT_MAX), low = f8_all(-FLT_MAX);
    V8 least = {high, high, high}, most = {low, low, low};
    F8 lift = f8_all(0);
    for (int n = 0; n < patch->count; n++) {
        const Receiver *r = &patch->receivers[n];
        I8 wanted = f8_greater(patch->wanted[n], f8_all(0));
        least = (V8){f8_min(f8_select(wanted, r->u, high), least.x),
                     f8_min(f8_select(wanted, r->v, high), least.y),
                     f8_min(f8_select(wanted, r->nearness, high), least.z)};
        most = (V8){f8_max(f8_select(wanted, r->u, low), most.x),
                    f8_max(f8_select(wanted, r->v, low), most.y),
                    f8_max(f8_select(wanted, r->nearness, low), most.z)};
        lift = f8_max(f8_keep(wanted, r->lift), lift);
    }
    patch->least_u = f8_least(least.x);
    patch->least_v = f8_least(least.y);
    patch->least_nearness = f8_least(least.z);
    patch->most_u = f8_most(most.x);
    patch->most_v = f8_most(most.y);
    patch->most_nearness = f8_most(most.z);
    patch->most_lift = f8_most(lift);
}

// What a map does to a whole patch.
typedef enum { SHADE_OUTSIDE, SHADE_NONE, SHADE_FULL, SHADE_MIXED, SHADE_SOFT } Shade;

LANES_INLINE int cell_at(float texel, int size) {
    return (texel > 0 ? texel < (float)size ? (int)texel : size - 1 : 0) / CELL_SIDE;
}

// Most patches are wholly behind everything in their cells, or wholly before it, and need no
// filter that reaches `reach` texels. `widest` is the most that a penumbra's radius can be.
static Shade judge_cells(const ShadowMap *map, const Patch *patch, float reach, float *widest) {
    enum { MOST_CELLS = 100 };
    *widest = SHADOW_WIDEST;
    float left = patch->least_u * map->scale + map->centre_x;
    float right = patch->most_u * map->scale + map->centre_x;
    float top = patch->least_v * map->scale + map->centre_y;
    float bottom = patch->most_v * map->scale + map->centre_y;
    if (right <= 0 || bottom <= 0 || left >= (float)map->width || top >= (float)map->height)
        return SHADE_OUTSIDE;
    Rect cells = {cell_at(left - reach, map->width), cell_at(top - reach, map->height),
                  cell_at(right + reach, map->width) + 1, cell_at(bottom + reach, map->height) + 1};
    if ((cells.right - cells.left) * (cells.bottom - cells.top) > MOST_CELLS)
        return SHADE_MIXED;
    NearnessRange range = {FLT_MAX, -FLT_MAX};
    for (int y = cells.top; y < cells.bottom; y++)
        for (int x = cells.left; x < cells.right; x++) {
            NearnessRange cell = map->cells[y * (map->width / CELL_SIDE) + x];
            range.least = cell.least < range.least ? cell.least : range.least;
            range.most = cell.most > range.most ? cell.most : range.most;
        }
    if (range.most <= patch->least_nearness)
        return SHADE_NONE;
    *widest = (range.most - patch->least_nearness) * patch->spread * map->scale;
    // The plane rises by at most `lift` a unit, out to the filter's corner.
    float highest = patch->most_nearness + patch->most_lift * (reach + 1 + LIFT) / map->scale;
    return range.least > highest ? SHADE_FULL : SHADE_MIXED;
}

// Whether a penumbra may touch the patch. For a small one, three of its eights answer for all.
static bool near_penumbra(const ShadowMap *map, const Patch *patch, float widest) {
    float across = (patch->most_u - patch->least_u + patch->most_v - patch->least_v) * map->scale;
    if (across > 2 * SHADOW_WIDEST || patch->count < 4)
        return true;
    for (int k = 0; k < 3; k++) {
        int n = k * (patch->count - 1) / 2;
        Plane plane = plane_in(map, &patch->receivers[n]);
        F8 radius = find_penumbra(&plane, patch->spread * map->scale, widest);
        if (mask_any(f8_greater(radius, f8_all(SHARP / 2))))
            return true;
    }
    return false;
}

static Shade judge_patch(const ShadowMap *map, const Patch *patch, float *widest) {
    if (patch->spread > 0) {
        Shade shade = judge_cells(map, patch, SHADOW_WIDEST, widest);
        if (shade != SHADE_MIXED)
            return shade;
        if (*widest > SHARP && near_penumbra(map, patch, *widest))
            return SHADE_SOFT;
    }
    return judge_cells(map, patch, 2, widest);
}

// How far the map has a say for each receiver: 0 outside it, and 1 from `blend` texels inside.
LANES_INLINE F8 reach_of(const ShadowMap *map, F8 x, F8 y, float blend) {
    F8 inside = f8_min(f8_min(x, f8_sub(f8_all((float)map->width), x)),
                       f8_min(y, f8_sub(f8_all((float)map->height), y)));
    return f8_clamp(f8_line(inside, 1 / blend, -2 / blend), 0, 1);
}

// Adds to `blocked` what the map blocks, and takes from `undecided` the share that it had a say in.
// Returns whether any is left.
static bool read_map(const ShadowMap *map, const Patch *patch, Shade shade, float widest,
                     float blend, F8 *undecided, F8 *blocked) {
    F8 zero = f8_all(0), left = zero;
    for (int n = 0; n < patch->count; n++) {
        const Receiver *receiver = &patch->receivers[n];
        F8 x = f8_line(receiver->u, map->scale, map->centre_x);
        F8 y = f8_line(receiver->v, map->scale, map->centre_y);
        F8 say = f8_mul(undecided[n], reach_of(map, x, y, blend));
        undecided[n] = f8_sub(undecided[n], say);
        left = f8_max(undecided[n], left);
        if (shade == SHADE_NONE || !mask_any(f8_greater(say, zero)))
            continue;
        F8 share = f8_all(1);
        if (shade == SHADE_MIXED) // compiled once for each filter
            share = patch->rough ? blocked_share(map, receiver, x, y, true)
                                 : blocked_share(map, receiver, x, y, false);
        else if (shade == SHADE_SOFT)
            share = blocked_softly(map, receiver, f8_greater(say, zero), patch->spread * map->scale,
                                   widest);
        blocked[n] = f8_mad(share, say, blocked[n]);
    }
    return mask_any(f8_greater(left, zero));
}

// Dims `strength` by a chain of maps, each read where the ones before it do not reach. Lanes left
// in the dark are no longer wanted. Returns whether any still is.
static bool dim(const ShadowMap *maps, int map_count, Patch *patch, F8 *strength) {
    F8 zero = f8_all(0), undecided[RUN_LENGTH], blocked[RUN_LENGTH], brightest = zero;
    bool started = false, more = true;
    for (int k = 0; k < map_count && more; k++) {
        bool last = k + 1 == map_count;
        float widest;
        Shade shade = judge_patch(&maps[k], patch, &widest);
        if (shade == SHADE_OUTSIDE || (shade == SHADE_NONE && last))
            continue;
        for (int n = 0; !started && n < patch->count; n++) {
            undecided[n] = patch->wanted[n];
            blocked[n] = zero;
        }
        started = true;
        more =
            read_map(&maps[k], patch, shade, widest, last ? 1 : SHADOW_BLEND, undecided, blocked);
    }
    if (!started)
        return true;
    for (int n = 0; n < patch->count; n++) {
        // The filter's weights sum to a hair under 1, and full shadow must be exactly 0.
        F8 lit = f8_max(f8_line(blocked[n], -1.00001F, 1), zero);
        strength[n] = f8_mul(strength[n], lit);
        patch->wanted[n] = f8_keep(f8_greater(lit, zero), patch->wanted[n]);
        brightest = f8_max(patch->wanted[n], brightest);
    }
    return mask_any(f8_greater(brightest, zero));
}

// The face of the cube that each ray goes through, as one of six bits: +x, -x, +y, -y, +z or -z.
LANES_INLINE I8 cube_face(V8 ray) {
    F8 x = f8_abs(ray.x), y = f8_abs(ray.y);
    I8 on_y = f8_greater(y, x), on_z = f8_greater(f8_abs(ray.z), f8_max(x, y));
    F8 major = f8_select(on_z, ray.z, f8_select(on_y, ray.y, ray.x));
    I8 axis = i8_select(on_z, i8_all(16), i8_select(on_y, i8_all(4), i8_all(1)));
    return i8_add(axis, i8_and(axis, f8_greater(f8_all(0), major)));
}

// Notes each hit's view as a bit, or 0 if it is unlit. Returns all the bits that came up.
static unsigned choose_views(const Source *source, const Hits *hits, int count, const F8 *strength,
                             I8 *bits) {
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

void KERNEL(shadow_apply)(const Source *source, const Hits *hits, int count, float slack,
                          bool rough, F8 *strength) {
    I8 bits[RUN_LENGTH];
    Patch patch;
    patch.count = count;
    patch.rough = rough;
    patch.spread = rough ? 0 : source->radius;
    for (unsigned views = choose_views(source, hits, count, strength, bits); views;
         views &= views - 1) {
        int index = lanes_first(views);
        const ShadowView *view = &source->shadow->views[index];
        for (int n = 0; n < count; n++) {
            patch.wanted[n] = f8_keep(i8_equal(bits[n], i8_all(1 << index)), f8_all(1));
            patch.receivers[n] =
                receive(v8_place(view->to_view, hits[n].position),
                        v8_turn(view->to_view, hits[n].normal), source->kind == LIGHT_SUN, slack);
        }
        bound_patch(&patch);
        bool lit = dim(view->cascades, view->cascade_count, &patch, strength);
        for (int k = 0; lit && k < view->group_count; k++)
            lit = dim(&view->groups[k], 1, &patch, strength);
    }
}
