// The procedural materials. Each pattern averages to the material's colour, and fades to it as its
// detail nears the size of a pixel.
#include "shade/fragment.h"
#include "shade/noise.h"

static const float VARNISH = 0.04F; // what a non-metal reflects head on

// Where the hits are in the pattern, and how much of it a pixel covers.
typedef struct {
    V8 at;
    F8 across, widest; // across the grain, and in the worst direction
    int32_t seed;
} Grain;

// On a slanted surface a pixel is drawn out along the line of sight.
LANES_INLINE Grain find_grain(const Surface *surface, const Hits *hits) {
    V8 axis = v8_all(surface->grain_axis);
    // A plain surface is one whose pattern is too fine to see.
    F8 widest = surface->grain_scale > 0
                    ? f8_div(f8_scale(hits->pixel_size, surface->grain_scale), hits->facing)
                    : f8_all(1e6F);
    F8 along = f8_sub(v8_dot(hits->to_eye, axis), f8_mul(hits->facing, v8_dot(hits->normal, axis)));
    F8 across = f8_sqrt(f8_max(f8_sub(f8_all(1), f8_square(along)), f8_square(hits->facing)));
    return (Grain){v8_place(surface->to_grain, hits->position), f8_mul(widest, across), widest,
                   surface->seed};
}

// 1 while a pixel covers under 0.4 of a cell, and 0 once it covers 1.2.
LANES_INLINE F8 clarity(F8 pixel, float cells) {
    return f8_clamp(f8_line(pixel, -1.25F * cells, 1.5F), 0, 1);
}

// Noise, faded by distance. `layer` tells one use of it from another.
LANES_INLINE F8 detail(const Grain *grain, float along, float across, int32_t layer) {
    F8 strength = f8_min(clarity(grain->across, across), clarity(grain->widest, along));
    if (!mask_any(f8_greater(strength, f8_all(0))))
        return f8_all(0);
    return f8_mul(noise(grain->at, along, across, grain->seed ^ layer), strength);
}

// Tips the normal across the grain, as ridges that run along it would.
LANES_INLINE V8 ridged(const Surface *surface, V8 normal, F8 slope) {
    const float *axis = surface->grain_axis;
    V8 across = {f8_sub(f8_scale(normal.y, axis[2]), f8_scale(normal.z, axis[1])),
                 f8_sub(f8_scale(normal.z, axis[0]), f8_scale(normal.x, axis[2])),
                 f8_sub(f8_scale(normal.x, axis[1]), f8_scale(normal.y, axis[0]))};
    // One Newton step toward unit length is enough for so small a slope.
    V8 tipped = v8_mad(across, slope, normal);
    return v8_scale(tipped, f8_line(v8_dot(tipped, tipped), -0.5F, 1.5F));
}

// A year's ring darkens slowly and ends quickly. It is 0 on average.
LANES_INLINE F8 ring_darkness(F8 years) {
    F8 season = f8_clamp(f8_sub(years, f8_from_i8(i8_floor(years))), 0, 1);
    F8 rise = f8_min(f8_scale(season, 1 / 0.72F), f8_line(season, -1 / 0.28F, 1 / 0.28F));
    return f8_sub(f8_square(f8_ease(rise)), f8_all(13.0F / 35));
}

static void finish_wood(const Surface *surface, const Hits *hits, Finish *finish) {
    const float rings_a_metre = 105;
    Grain grain = find_grain(surface, hits);
    F8 wander = detail(&grain, 1.7F, 13, 1), streaks = detail(&grain, 2.3F, 70, 2);
    F8 fibres = detail(&grain, 16, 330, 3);
    F8 radius = f8_sqrt(f8_mad(grain.at.y, grain.at.y, f8_square(grain.at.z)));
    F8 years = f8_mad(
        radius, f8_all(rings_a_metre),
        f8_mad(wander, f8_all(1.5F), f8_mad(streaks, f8_all(0.16F), f8_scale(fibres, 0.07F))));
    F8 rings = f8_mul(ring_darkness(years), clarity(grain.across, 2.4F * rings_a_metre));
    F8 dark = f8_mad(
        rings, f8_all(0.36F),
        f8_mad(streaks, f8_all(0.15F), f8_mad(fibres, f8_all(0.13F), f8_scale(wander, 0.1F))));
    // Late wood is redder as well as darker.
    V8 shade = {f8_line(dark, -0.85F, 1), f8_line(dark, -1.05F, 1), f8_line(dark, -1.2F, 1)};
    finish->diffuse = v8_mul(finish->diffuse, shade);
    finish->normal =
        ridged(surface, hits->normal, f8_mad(fibres, f8_all(0.05F), f8_scale(streaks, 0.025F)));
    finish->roughness = f8_line(dark, 0.2F, 0.34F);
}

static void finish_paint(const Surface *surface, const Hits *hits, Finish *finish) {
    Grain grain = find_grain(surface, hits);
    F8 strokes = detail(&grain, 7, 55, 1);
    // The bristles follow each stroke's sway.
    grain.at.y = f8_mad(strokes, f8_all(0.0012F), grain.at.y);
    grain.at.z = f8_mad(strokes, f8_all(0.0012F), grain.at.z);
    F8 bristles = f8_mul(detail(&grain, 13, 300, 2), f8_line(strokes, 0.5F, 0.8F));
    F8 thin = f8_mad(strokes, f8_all(0.05F), f8_scale(bristles, 0.08F));
    V8 shade = {f8_line(thin, -0.85F, 1), f8_line(thin, -1, 1), f8_line(thin, -1.25F, 1)};
    finish->diffuse = v8_mul(finish->diffuse, shade);
    finish->normal =
        ridged(surface, hits->normal, f8_mad(bristles, f8_all(0.07F), f8_scale(strokes, 0.03F)));
    finish->roughness = f8_line(thin, 0.4F, 0.22F);
}

static void finish_brass(const Surface *surface, const Hits *hits, Finish *finish) {
    Grain grain = find_grain(surface, hits);
    F8 tarnish = detail(&grain, 45, 45, 1);
    V8 color = v8_scale(finish->diffuse, f8_line(tarnish, -0.1F, 1));
    // The diffuse share stands for the lit surroundings, which the metal has no way to mirror.
    finish->diffuse = v8_scale(v8_mul(color, color), f8_all(0.3F));
    finish->tint = v8_scale(color, f8_all(0.7F));
    finish->mirror = 1;
    finish->roughness = f8_line(tarnish, 0.04F, 0.17F);
}

static void finish_felt(const Surface *surface, const Hits *hits, Finish *finish) {
    Grain grain = find_grain(surface, hits);
    F8 nap = f8_mad(detail(&grain, 70, 70, 1), f8_all(0.1F),
                    f8_scale(detail(&grain, 330, 330, 2), 0.26F));
    // Fibres stand out at the rim and catch the light.
    F8 rim = f8_square(f8_sub(f8_all(1), hits->facing));
    F8 pale = f8_scale(rim, 0.03F);
    finish->diffuse =
        v8_mad(finish->diffuse, f8_add(nap, f8_line(rim, 0.45F, 0.92F)), (V8){pale, pale, pale});
    finish->tint = (V8){f8_all(0), f8_all(0), f8_all(0)};
}

void KERNEL(material_finish)(const Surface *surface, const Hits *hits, int count, Finish *finish) {
    static void (*const FINISHES[])(const Surface *, const Hits *, Finish *) = {
        [MATERIAL_WOOD] = finish_wood,
        [MATERIAL_PAINT] = finish_paint,
        [MATERIAL_BRASS] = finish_brass,
        [MATERIAL_FELT] = finish_felt,
    };
    F8 one = f8_all(1);
    for (int n = 0; n < count; n++) {
        finish[n].diffuse = v8_all(surface->color);
        finish[n].normal = hits[n].normal;
        finish[n].roughness = f8_all(0.3F);
        finish[n].tint = (V8){one, one, one};
        finish[n].mirror = VARNISH;
        FINISHES[surface->kind](surface, &hits[n], &finish[n]);
    }
}
