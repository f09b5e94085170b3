// Packet traversal of the BVH: eight neighbouring probes look the same way at once.
#include "render/gi/internal.h"
#include "render/scene/fragment.h"
#include "render/scene/sky.h"

static const float FAR = 1e9F;
// Shares of the grid's spacing.
static const float BURIED = 0.06F; // a probe this near a box is as good as inside it
static const float LIFT = 0.01F;   // of a ray that leaves a surface
static const float BOUNCE_HEIGHT =
    0.55F; // above a surface, where the probe for its light is sought

typedef struct {
    V8 from, way;
    F8 reach; // 0 for a lane that is not in use
} Rays;

SIMD_INLINE V8 invert(V8 way) {
    F8 tiny = f8_all(1e-12F); // keeps 0 × infinity out of the slabs
    return (V8){f8_inverse(f8_add(way.x, tiny)), f8_inverse(f8_add(way.y, tiny)),
                f8_inverse(f8_add(way.z, tiny))};
}

// Where rays enter and leave a box. They miss it if they leave first.
SIMD_INLINE F8 cross_box(V8 least, V8 most, V8 from, V8 inverse, F8 *leave) {
    V8 a = v8_mul(v8_sub(least, from), inverse), b = v8_mul(v8_sub(most, from), inverse);
    *leave = f8_min(f8_min(f8_max(a.x, b.x), f8_max(a.y, b.y)), f8_max(a.z, b.z));
    return f8_max(f8_max(f8_min(a.x, b.x), f8_min(a.y, b.y)), f8_min(a.z, b.z));
}

// Shortens each ray to the first box that it enters, and returns that box, or -1. Rays
// `to_light` end at any box that they pass right through, so a light sees out of its own.
SIMD_INLINE I8 cast_rays(const ProbeTrace *trace, Rays *rays, bool to_light) {
    I8 met = i8_all(-1);
    F8 zero = f8_all(0), leave;
    V8 inverse = invert(rays->way);
    const bool back[3] = {f8_least(rays->way.x) < 0, f8_least(rays->way.y) < 0,
                          f8_least(rays->way.z) < 0};
    int stack[BVH_DEPTH + 1] = {0};
    for (int depth = trace->tree != NULL; depth > 0;) {
        int index = stack[--depth];
        const BvhNode *node = &trace->tree[index];
        F8 enter = cross_box(v8_all(node->bounds[0]), v8_all(node->bounds[1]), rays->from, inverse,
                             &leave);
        if (!mask_any(f8_greater(f8_min(leave, rays->reach), f8_max(enter, zero))))
            continue;
        if (node->second) {
            stack[depth++] = back[node->axis] ? index + 1 : node->second;
            stack[depth++] = back[node->axis] ? node->second : index + 1;
            continue;
        }
        const BvhBox *box = &trace->boxes[node->box];
        V8 size = v8_all(box->size);
        enter = cross_box(v8_scale(size, f8_all(-1)), size, v8_place(box->to_local, rays->from),
                          invert(v8_turn(box->to_local, rays->way)), &leave);
        I8 hit = i8_and(i8_and(f8_greater(enter, zero), f8_greater(leave, enter)),
                        f8_greater(rays->reach, to_light ? leave : enter));
        rays->reach = f8_select(hit, to_light ? zero : enter, rays->reach);
        met = i8_select(hit, i8_all(node->box), met);
    }
    return met;
}

// How far points are outside a box about the origin, along the axis where that is most.
SIMD_INLINE F8 outside(V8 at, V8 size, V8 *each) {
    *each = v8_sub((V8){f8_abs(at.x), f8_abs(at.y), f8_abs(at.z)}, size);
    return f8_max(f8_max(each->x, each->y), each->z);
}

static I8 find_buried(const ProbeTrace *trace, V8 at) {
    I8 buried = i8_all(0);
    F8 margin = f8_all(BURIED * trace->grid->spacing);
    int stack[BVH_DEPTH + 1] = {0};
    for (int depth = trace->tree != NULL; depth > 0;) {
        int index = stack[--depth];
        const BvhNode *node = &trace->tree[index];
        V8 least = v8_all(node->bounds[0]), each;
        V8 half = v8_scale(v8_sub(v8_all(node->bounds[1]), least), f8_all(0.5F));
        if (!mask_any(f8_greater(margin, outside(v8_sub(at, v8_add(least, half)), half, &each))))
            continue;
        if (node->second) {
            stack[depth++] = node->second;
            stack[depth++] = index + 1;
            continue;
        }
        const BvhBox *box = &trace->boxes[node->box];
        F8 distance = outside(v8_place(box->to_local, at), v8_all(box->size), &each);
        buried = i8_or(buried, f8_greater(margin, distance));
    }
    return buried;
}

// Where rays end. Both the normal and the colour are 0 for one that met nothing.
typedef struct {
    V8 position, normal, color;
} RayHits;

static RayHits find_hits(const ProbeTrace *trace, const Rays *rays, I8 met) {
    F8 zero = f8_all(0);
    I8 hit = i8_greater(met, i8_all(-1));
    RayHits hits = {v8_mad(rays->way, f8_keep(hit, rays->reach), rays->from),
                    {zero, zero, zero},
                    {zero, zero, zero}};
    int32_t lanes[LANES];
    i8_store(lanes, met);
    for (unsigned left = mask_bits(hit); left;) {
        int index = lanes[lanes_first(left)];
        const BvhBox *box = &trace->boxes[index];
        I8 taken = i8_equal(met, i8_all(index)), open = taken;
        left &= ~mask_bits(taken);
        V8 at = v8_place(box->to_local, hits.position), each;
        F8 most = outside(at, v8_all(box->size), &each);
        const F8 places[3] = {at.x, at.y, at.z}, beyond[3] = {each.x, each.y, each.z};
        for (int axis = 0; axis < 3; axis++) {
            I8 here = i8_without(open, f8_greater(most, beyond[axis]));
            F8 sign = f8_select(f8_greater(places[axis], zero), f8_all(1), f8_all(-1));
            hits.normal = v8_mad(v8_all(box->to_local[axis]), f8_keep(here, sign), hits.normal);
            open = i8_without(open, here);
        }
        hits.color = v8_mad(v8_all(box->albedo), f8_keep(taken, f8_all(1)), hits.color);
    }
    return hits;
}

// The light of source `k` that leaves the hits.
static V8 reflect_source(const ProbeTrace *trace, int k, const RayHits *hits) {
    const LightSource *source = &trace->sources[k];
    float spacing = trace->grid->spacing;
    F8 zero = f8_all(0);
    Rays rays = {v8_mad(hits->normal, f8_all(LIFT * spacing), hits->position),
                 .reach = f8_all(FAR)};
    F8 strength = source_strength(source, rays.from, &rays.way);
    if (source->kind != LIGHT_SUN) {
        // A hot spot smaller than the rays are apart would show as a blotch.
        strength = f8_min(strength, f8_all(1 / (spacing * spacing)));
        rays.reach = v8_dot(v8_sub(v8_all(source->at), rays.from), rays.way);
    }
    strength = f8_mul(strength, f8_max(v8_dot(hits->normal, rays.way), zero));
    rays.reach = f8_keep(f8_greater(strength, zero), rays.reach);
    if (trace->uses[k].shadows && mask_any(f8_greater(strength, zero)))
        strength = f8_keep(i8_greater(i8_all(0), cast_rays(trace, &rays, true)), strength);
    return v8_scale(v8_mul(hits->color, v8_all(source->color)), strength);
}

SIMD_INLINE I8 nearest_line(const ProbeGrid *grid, int axis, F8 at) {
    const float *lines = grid->lines[axis];
    I8 line = i8_all(0);
    for (int k = 1; k < grid->counts[axis]; k++)
        line = i8_sub(line, f8_greater(at, f8_all((lines[k - 1] + lines[k]) / 2)));
    return line;
}

// The face, of the probe just above the hit, that lies most nearly as the surface does.
static I8 find_bounce_probe(const ProbeGrid *grid, const RayHits *hits) {
    V8 normal = hits->normal,
       at = v8_mad(normal, f8_all(BOUNCE_HEIGHT * grid->spacing), hits->position);
    F8 x = f8_abs(normal.x), y = f8_abs(normal.y);
    I8 on_y = f8_greater(y, x), on_z = f8_greater(f8_abs(normal.z), f8_max(x, y));
    F8 major = f8_select(on_z, normal.z, f8_select(on_y, normal.y, normal.x));
    I8 index =
        i8_sub(i8_select(on_z, i8_all(4), i8_and(on_y, i8_all(2))), f8_greater(f8_all(0), major));
    const F8 places[3] = {at.x, at.y, at.z};
    for (int axis = 2; axis >= 0; axis--)
        index = i8_add(i8_mul(index, i8_all(grid->counts[axis])),
                       nearest_line(grid, axis, places[axis]));
    return index;
}

// Eight probes and the light that has reached them.
typedef struct {
    V8 at, sums[PROBE_MOST_LAYERS][FACE_COUNT];
    I8 open;
    ptrdiff_t indices[LANES];
} Cluster;

static void add_ray(V8 sums[FACE_COUNT], const ProbeRay *ray, V8 light) {
    for (int face = 0; face < FACE_COUNT; face++)
        if (ray->shares[face] > 0)
            sums[face] = v8_mad(light, f8_all(ray->shares[face]), sums[face]);
}

static void trace_ray(const Tracing *tracing, int index, Cluster *cluster) {
    const ProbeTrace *trace = tracing->trace;
    const ProbeRay *ray = &tracing->rays[index];
    Rays rays = {cluster->at, v8_all(ray->way), f8_keep(cluster->open, f8_all(FAR))};
    I8 met = cast_rays(trace, &rays, false), missed = i8_greater(i8_all(0), met);
    add_ray(
        cluster->sums[0], ray,
        v8_scale(sky_color(&trace->dome, rays.way), f8_keep(missed, f8_all(trace->dome.light))));
    int32_t boxes[LANES], lights[LANES] = {0};
    i8_store(boxes, met);
    if (mask_bits(missed) != ALL_LANES) {
        RayHits hits = find_hits(trace, &rays, met);
        for (int k = 0; k < trace->source_count; k++)
            add_ray(cluster->sums[trace->uses[k].layer], ray, reflect_source(trace, k, &hits));
        if (index < BOUNCE_RAYS)
            i8_store(lights, find_bounce_probe(trace->grid, &hits));
    }
    for (int lane = 0; index < BOUNCE_RAYS && lane < LANES; lane++)
        tracing->bounce_hits[cluster->indices[lane] * BOUNCE_RAYS + index] =
            (BounceHit){boxes[lane], lights[lane]};
}

static void store_cluster(const Tracing *tracing, const Cluster *cluster) {
    ProbeLight *light = tracing->light;
    for (int k = 0; k < tracing->trace->layer_count * FACE_COUNT; k++) {
        const V8 *sum = &cluster->sums[k / FACE_COUNT][k % FACE_COUNT];
        const F8 channels[4] = {sum->x, sum->y, sum->z, f8_all(1)};
        for (int channel = 0; channel < 4; channel++) {
            float lanes[LANES];
            f8_store(lanes, f8_keep(cluster->open, channels[channel]));
            for (int lane = 0; lane < LANES; lane++)
                light[cluster->indices[lane]][channel] = lanes[lane];
        }
        light += probe_grid_size(tracing->trace->grid);
    }
}

void KERNEL(trace_probes)(const Tracing *tracing, const int corner[3]) {
    const ProbeGrid *grid = tracing->trace->grid;
    Cluster cluster = {0};
    float places[3][LANES];
    for (int lane = 0; lane < LANES; lane++)
        for (int axis = 2; axis >= 0; axis--) {
            int line = corner[axis] + (lane >> axis & 1);
            places[axis][lane] = grid->lines[axis][line];
            cluster.indices[lane] = cluster.indices[lane] * grid->counts[axis] + line;
        }
    cluster.at = (V8){f8_load(places[0]), f8_load(places[1]), f8_load(places[2])};
    cluster.open = i8_without(i8_all(-1), find_buried(tracing->trace, cluster.at));
    if (!mask_any(cluster.open))
        return;
    for (int index = 0; index < PROBE_RAYS; index++)
        trace_ray(tracing, index, &cluster);
    store_cluster(tracing, &cluster);
}
