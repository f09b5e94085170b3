// Procedural solid textures, which give each material's albedo, roughness and bump mapping. Each
// averages to about the material's colour, and fades to it as its detail nears the size of a pixel.
#include "render/material/material_kernels.h"
#include "render/material/wear.h"
#include "render/material/wood_grain.h"
#include "render/scene/lookup.h"

static const float DIELECTRIC_F0 = 0.04F; // what a non-metal reflects head on

// A year's ring darkens slowly and ends quickly. It is 0 on average.
SIMD_INLINE F8 ring_darkness(F8 years) {
    F8 season = fraction(years);
    F8 rise = f8_min(f8_scale(season, 1 / 0.72F), f8_line(season, -1 / 0.28F, 1 / 0.28F));
    return f8_sub(f8_square(f8_ease(rise)), f8_all(13.0F / 35));
}

// 1 at the heart of a knot, and 0 well clear of it. Each length of the log has one branch.
SIMD_INLINE F8 knot_nearness(const WoodGrain *grain) {
    const float spacing = 0.7F;
    I8 key = i8_all(grain->seed);
    F8 within = noise_cell(f8_scale(grain->at.x, 1 / spacing), NOISE_X, &key);
    I8 hash = noise_hash(key);
    F8 x = f8_add(within, f8_line(f8_from_i8(hash), 0x1p-33F, -0.5F));
    F8 z = f8_mad(f8_from_i8(i8_shift_left(hash, 8)), f8_all(0x1.8p-34F), grain->at.z);
    F8 square = blend(f8_square(x), 18, f8_square(z), 420);
    return f8_mul(f8_max(f8_sub(f8_all(1), f8_sqrt(square)), f8_all(0)),
                  detail_fade(grain->across, 40));
}

static void bsdf_wood(const Surface *surface, const Hits *hits, const SurfacePoints *points,
                      Bsdf *bsdf) {
    (void)points;
    const float rings_a_metre = 85;
    WoodGrain grain = find_grain(surface, hits);
    F8 wander = detail(&grain, 1.9F, 12, 1), streaks = detail(&grain, 3.5F, 75, 2);
    F8 fibres = detail(&grain, 30, 300, 3);
    F8 knot = surface->instance->knotty ? f8_square(knot_nearness(&grain)) : f8_all(0);
    F8 radius = f8_sqrt(f8_mad(grain.at.y, grain.at.y, f8_square(grain.at.z)));
    F8 years =
        f8_add(blend(radius, rings_a_metre, wander, 1.6F), blend(streaks, 0.16F, fibres, 0.07F));
    years = f8_mad(knot, f8_all(3), years);
    // Good years and lean ones come in runs, which still show when single rings do not.
    I8 key = i8_all(grain.seed);
    F8 share = noise_axis(f8_scale(years, 0.45F), NOISE_X, &key);
    F8 climate = f8_mul(f8_scale(noise_line(key, share), 0x1p-31F),
                        detail_fade(grain.across, 0.6F * rings_a_metre));
    F8 rings = f8_mul(ring_darkness(f8_mad(climate, f8_all(0.4F), years)),
                      detail_fade(grain.across, 2.1F * rings_a_metre));
    // Pores are the darkest of the finest fibres.
    F8 pores = blend(fibres, 0.9F, detail(&grain, 110, 760, 4), 1.2F);
    pores = f8_square(f8_clamp(f8_sub(pores, f8_all(0.2F)), 0, 1.1F));
    F8 dark =
        f8_add(f8_add(blend(rings, 0.44F, climate, 0.2F), blend(streaks, 0.16F, wander, 0.14F)),
               blend(fibres, 0.08F, pores, 0.27F));
    dark = f8_add(dark, blend(f8_clamp(f8_line(knot, 4, -1.6F), 0, 1), 0.5F, grain.end, 0.2F));
    dark = f8_clamp(f8_scale(dark, grain.figure), -0.6F, 0.76F);
    bsdf->albedo = darkened(bsdf->albedo, dark);
    F8 slope = f8_add(blend(fibres, 0.06F, streaks, 0.04F), blend(rings, 0.05F, wander, 0.03F));
    bsdf->normal = ridged(surface, bsdf->normal, f8_scale(slope, grain.figure));
    bsdf->roughness = f8_add(bsdf->roughness, blend(dark, 0.22F, grain.end, 0.2F));
}

typedef struct {
    F8 sway, strokes, bristles;
} Brushwork;

static Brushwork brush_along(WoodGrain grain) {
    // The brush sways, and its bristles follow.
    F8 sway = detail(&grain, 11, 17, 3);
    grain.at.y = f8_mad(sway, f8_all(0.007F), grain.at.y);
    grain.at.z = f8_mad(sway, f8_all(0.007F), grain.at.z);
    F8 strokes = f8_mad(sway, f8_all(0.45F), detail(&grain, 9, 75, 1));
    F8 bristles = f8_mul(detail(&grain, 17, 250, 2), f8_line(strokes, 0.35F, 0.8F));
    return (Brushwork){sway, strokes, f8_mad(detail(&grain, 30, 640, 6), f8_all(0.55F), bristles)};
}

// Strokes follow the grain, and go across its ends.
SIMD_INLINE Brushwork brush_all_over(const WoodGrain *grain) {
    Brushwork along = brush_along(*grain);
    F8 share = f8_clamp(f8_line(grain->end, 4, -0.8F), 0, 1);
    if (!mask_any(f8_greater(share, f8_all(0))))
        return along;
    WoodGrain turned = *grain;
    turned.at = (V8){grain->at.z, grain->at.y, grain->at.x};
    turned.across = grain->widest;
    Brushwork across = brush_along(turned);
    return (Brushwork){along.sway, f8_lerp(along.strokes, across.strokes, share),
                       f8_lerp(along.bristles, across.bristles, share)};
}

static void bsdf_paint(const Surface *surface, const Hits *hits, const SurfacePoints *points,
                       Bsdf *bsdf) {
    WoodGrain grain = find_grain(surface, hits);
    Brushwork brush = brush_all_over(&grain);
    F8 thin = f8_scale(blend(brush.strokes, 0.16F, brush.bristles, 0.15F), grain.figure);
    // Where it is thin the ground shows through, which darkens pale paint and lightens dark.
    bool pale = surface->color[0] + surface->color[1] + surface->color[2] > 1;
    V8 ground = v8_color(surface->instance->material->under);
    bsdf->albedo = v8_scale(bsdf->albedo, f8_line(thin, pale ? -1.35F : 1.1F, 1));
    bsdf->albedo = v8_lerp(bsdf->albedo, ground, f8_scale(thin, pale ? 0.25F : 0.06F));
    // With opposite signs, no light can cancel the shading of both against their colour.
    F8 slope = blend(brush.bristles, 0.13F, brush.strokes, -0.05F);
    bsdf->normal = ridged(surface, bsdf->normal, f8_scale(slope, grain.figure));
    bsdf->roughness = f8_mad(thin, f8_all(0.4F), bsdf->roughness);
    if (surface->instance->wear_reach > 0)
        wear_through(surface, hits, points, &grain, brush.sway, brush.bristles, bsdf);
}

static void bsdf_brass(const Surface *surface, const Hits *hits, const SurfacePoints *points,
                       Bsdf *bsdf) {
    (void)points;
    WoodGrain grain = find_grain(surface, hits);
    F8 tarnish = f8_scale(detail(&grain, 60, 60, 1), grain.figure);
    F8 scratches = f8_scale(detail(&grain, 40, 420, 2), grain.figure);
    V8 color = v8_scale(bsdf->albedo, f8_line(tarnish, -0.12F, 1));
    // Its tarnish scatters some of the light that it does not mirror.
    bsdf->tint = v8_scale(color, f8_all(0.88F));
    F8 most = f8_max(bsdf->tint.x, f8_max(bsdf->tint.y, bsdf->tint.z));
    bsdf->albedo = v8_scale(v8_mul(color, color), f8_sub(f8_all(1), most));
    bsdf->f0 = 1;
    bsdf->normal = ridged(surface, bsdf->normal, blend(scratches, 0.03F, tarnish, 0.03F));
    bsdf->roughness = f8_add(bsdf->roughness, blend(tarnish, 0.05F, scratches, 0.02F));
}

// Cloth has no highlight. Its fibres stand out at the rim, where they look paler.
SIMD_INLINE void add_sheen(const Hits *hits, F8 fuzz, Bsdf *bsdf) {
    V8 color = bsdf->albedo;
    V8 pale = {f8_sqrt(f8_max(color.x, f8_all(0))), f8_sqrt(f8_max(color.y, f8_all(0))),
               f8_sqrt(f8_max(color.z, f8_all(0)))};
    F8 facing = f8_clamp(v8_dot(bsdf->normal, hits->to_eye), 0, 1);
    F8 sheen = f8_mul(f8_square(f8_sub(f8_all(1), facing)), f8_line(fuzz, 0.25F, 0.33F));
    bsdf->albedo = v8_lerp(v8_scale(color, f8_all(0.92F)), pale,
                           f8_mad(f8_max(fuzz, f8_all(0)), f8_all(0.025F), sheen));
    bsdf->tint = v8_grey(f8_all(0));
}

static void bsdf_felt(const Surface *surface, const Hits *hits, const SurfacePoints *points,
                      Bsdf *bsdf) {
    (void)points;
    WoodGrain grain = find_grain(surface, hits);
    F8 lumps = f8_scale(detail(&grain, 32, 32, 1), grain.figure);
    // Each layer is askew to the last, which hides the lattice.
    V8 at = grain.at;
    grain.at = (V8){blend(at.x, 0.8F, at.y, 0.6F), blend(at.y, 0.8F, at.x, -0.6F), at.z};
    F8 tufts = f8_scale(detail(&grain, 120, 120, 2), grain.figure);
    at = grain.at;
    grain.at = (V8){blend(at.x, 0.6F, at.z, 0.8F), at.y, blend(at.z, 0.6F, at.x, -0.8F)};
    F8 fuzz = f8_scale(detail(&grain, 230, 360, 3), grain.figure);
    at = grain.at;
    grain.at = (V8){blend(at.y, 0.8F, at.z, 0.6F), blend(at.z, 0.8F, at.y, -0.6F), at.x};
    fuzz = blend(fuzz, 0.7F, detail(&grain, 260, 950, 4), 0.8F * grain.figure);
    F8 nap = f8_add(blend(lumps, 0.1F, tufts, 0.11F), f8_line(fuzz, 0.3F, 1));
    bsdf->albedo = v8_scale(bsdf->albedo, nap);
    bsdf->normal = v8_mad(v8_all(surface->grain_axis), blend(tufts, 0.1F, lumps, -0.06F),
                          ridged(surface, bsdf->normal, blend(fuzz, 0.16F, lumps, 0.07F)));
    add_sheen(hits, fuzz, bsdf);
}

// Close to the cosine of so many turns.
SIMD_INLINE F8 wave(F8 turns) {
    return f8_line(f8_ease(f8_abs(f8_line(fraction(turns), 2, -1))), 2, -1);
}

// Two strands, laid round the pattern's x axis.
static void bsdf_cord(const Surface *surface, const Hits *hits, const SurfacePoints *points,
                      Bsdf *bsdf) {
    (void)points;
    WoodGrain grain = find_grain(surface, hits);
    float twist = surface->instance->twist;
    V8 round = v8_unit((V8){f8_all(0), grain.at.y, grain.at.z});
    F8 cos_round = f8_sub(f8_square(round.y), f8_square(round.z));
    F8 sin_round = f8_scale(f8_mul(round.y, round.z), 2);
    F8 turns = f8_scale(grain.at.x, twist);
    F8 cos_along = wave(turns), sin_along = wave(f8_sub(turns, f8_all(0.25F)));
    F8 strength = f8_scale(detail_fade(grain.widest, 2.4F * twist), grain.figure);
    F8 crest = f8_mad(cos_round, cos_along, f8_mul(sin_round, sin_along));
    F8 slope = f8_sub(f8_mul(cos_round, sin_along), f8_mul(sin_round, cos_along));
    F8 groove = f8_sub(f8_square(f8_line(crest, -0.5F, 0.5F)), f8_all(0.375F));
    F8 fuzz = f8_scale(detail(&grain, 250, 600, 1), grain.figure);
    bsdf->albedo = darkened(bsdf->albedo, blend(f8_mul(groove, strength), 0.95F, fuzz, 0.2F));
    bsdf->normal =
        v8_mad(v8_all(surface->grain_axis), f8_scale(f8_mul(slope, strength), 0.55F), bsdf->normal);
    add_sheen(hits, fuzz, bsdf);
}

// No surface gives back more than it gets.
SIMD_INLINE V8 at_most_white(V8 color) {
    return (V8){f8_clamp(color.x, 0, 1), f8_clamp(color.y, 0, 1), f8_clamp(color.z, 0, 1)};
}

SIMD_INLINE V8 base_color(const Surface *surface, const Hits *hits) {
    if (!surface->colors)
        return v8_all(surface->color);
    Lookup lookup = lookup_of(i8_mul(hits->triangle, i8_all(4)));
    F8 color[4];
    lookup_quads(surface->colors, &lookup, color);
    return v8_mul(v8_all(surface->color), (V8){color[0], color[1], color[2]});
}

void KERNEL(material_bsdf)(const Surface *surface, const Hits *hits, int count, Bsdf *bsdf) {
    static void (*const BSDFS[])(const Surface *, const Hits *, const SurfacePoints *, Bsdf *) = {
        [MATERIAL_WOOD] = bsdf_wood, [MATERIAL_PAINT] = bsdf_paint, [MATERIAL_BRASS] = bsdf_brass,
        [MATERIAL_FELT] = bsdf_felt, [MATERIAL_CORD] = bsdf_cord,
    };
    SurfacePoints points[RUN_LENGTH];
    KERNEL(carving_apply)(surface, hits, count, points, bsdf);
    if (surface->instance->wear_reach > 0)
        find_knocks(&surface->instance->knocks, points, count);
    for (int n = 0; n < count; n++) {
        bsdf[n].albedo = base_color(surface, &hits[n]);
        bsdf[n].tint = v8_grey(f8_all(1));
        bsdf[n].f0 = DIELECTRIC_F0;
        BSDFS[surface->kind](surface, &hits[n], &points[n], &bsdf[n]);
    }
    KERNEL(marks_apply)(surface, hits, points, count, bsdf);
    for (int n = 0; n < count; n++) {
        bsdf[n].albedo = at_most_white(bsdf[n].albedo);
        bsdf[n].tint = at_most_white(bsdf[n].tint);
        bsdf[n].normal = v8_unit(bsdf[n].normal);
        bsdf[n].roughness = f8_clamp(bsdf[n].roughness, 0.08F, 0.8F);
    }
}

// How much of its full brightness a shade has, with a bulb at its middle: most where the bulb is
// behind it, and least where it is far from the bulb or seen edge on.
SIMD_INLINE F8 shade_level(const Surface *surface, const Hits *hits, const SurfacePoints *points) {
    Vec3 size = surface->instance->size;
    V8 at = v8_mul(points->at, v8_of((Vec3){1 / size.x, 1 / size.y, 1 / size.z}));
    V8 sight = v8_turn(surface->from_world, hits->to_eye);
    sight = v8_unit(v8_mul(sight, v8_of((Vec3){1 / size.x, 1 / size.y, 1 / size.z})));
    F8 square = v8_dot(at, at), miss = f8_sub(square, f8_square(v8_dot(at, sight)));
    F8 bulb = f8_inverse(f8_square(f8_line(miss, 1.5F, 1)));
    F8 spread = f8_div(f8_line(hits->facing, 0.15F, 0.3F), f8_max(square, f8_all(1)));
    WoodGrain grain = find_grain(surface, hits);
    F8 weave = blend(detail(&grain, 14, 190, 1), 0.14F, detail(&grain, 160, 20, 2), 0.1F);
    F8 level = f8_mul(f8_mad(bulb, f8_all(0.55F), spread), f8_add(weave, f8_all(1)));
    return f8_max(f8_lerp(f8_all(1), level, f8_all(grain.figure)), f8_all(0));
}

void KERNEL(material_glow)(const Surface *surface, const Hits *hits, int count, V8 *light) {
    SurfacePoints points[RUN_LENGTH];
    Bsdf marked[RUN_LENGTH];
    KERNEL(carving_apply)(surface, hits, count, points, marked);
    for (int n = 0; n < count; n++) {
        marked[n].albedo = marked[n].tint = v8_grey(f8_all(1));
        marked[n].roughness = f8_all(1);
    }
    KERNEL(marks_apply)(surface, hits, points, count, marked);
    bool even = surface->grain_scale == 0 || surface->instance->proxy.square;
    for (int n = 0; n < count; n++) {
        V8 shade = v8_grey(f8_line(hits[n].facing, 0.5F, 0.5F));
        if (!even) { // light that has come through more of the cloth is warmer
            F8 level = shade_level(surface, &hits[n], &points[n]);
            shade = v8_scale(
                (V8){f8_all(1), f8_line(level, 0.4F, 0.6F), f8_line(level, 0.7F, 0.3F)}, level);
        }
        light[n] = v8_mul(v8_mul(base_color(surface, &hits[n]), shade), marked[n].albedo);
    }
}
