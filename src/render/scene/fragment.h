// What the shading kernels pass to one another: hits, and their BSDFs.
#pragma once

#include "core/simd/simd.h"
#include "render/scene/aabb.h"
#include "render/scene/run.h"
#include "render/scene/scene.h"

#include <string.h>

enum { RUN_LENGTH = RUN_FRAGMENTS / LANES }; // vectors

// Places where one piece is seen.
typedef struct {
    V8 position;
    V8 normal, to_eye; // unit vectors
    F8 facing;         // normal · to_eye, held above 0
    F8 inverse_depth;
    F8 pixel_size; // metres, square to the view
    I8 triangle;
} Hits;

// The hits of a whole run, and the boxes round them.
typedef struct {
    Hits hits[RUN_LENGTH];
    int count;
    int piece;
    TileNodes *nodes;
    const RayOrigins *origins; // in `master`
    Aabbf positions;
} HitBatch;

SIMD_INLINE void hits_bound(HitBatch *batch) {
    V8 least = batch->hits[0].position, most = least;
    for (const Hits *hits = batch->hits + 1; hits < batch->hits + batch->count; hits++) {
        least = v8_min(hits->position, least);
        most = v8_max(hits->position, most);
    }
    batch->positions = aabb_between(least, most);
}

// Copies one lane between arrays of a struct that is `size` bytes of vectors. Lanes are counted
// through the whole array.
SIMD_INLINE void lane_copy(void *to, unsigned to_lane, const void *from, unsigned from_lane,
                           size_t size) {
    char *target = (char *)to + to_lane / LANES * size + to_lane % LANES * sizeof(float);
    const char *source =
        (const char *)from + from_lane / LANES * size + from_lane % LANES * sizeof(float);
#pragma GCC unroll 16
    for (size_t at = 0; at < size; at += sizeof(F8))
        memcpy(target + at, source + at, sizeof(float));
}

// The soft light that falls at some hits. A plane that faces the unit `way` gets
// 1 + lean · (way - normal) times as much.
typedef struct {
    V8 light, lean;
} Irradiance;

// How they answer to light.
typedef struct {
    V8 albedo;
    V8 normal;    // with the material's relief
    F8 roughness; // GGX's alpha
    V8 tint;      // of reflections
    float f0;     // Fresnel reflectance at normal incidence
} Bsdf;

// Each of these takes arrays of `count`, all from one piece.

// Not for a glow, which does not answer to light.
void KERNEL(material_bsdf)(const Surface *surface, const Hits *hits, int count, Bsdf *bsdf);
// The light that a glow sends out.
void KERNEL(material_glow)(const Surface *surface, const Hits *hits, int count, V8 *light);
// True only if the set hides the source from all of `box`. It is a quick test, and misses some.
bool KERNEL(shadow_hides)(const LightSource *source, const Aabbf *box, float slack, bool rough);
// Scales `strength` by the share of the source that is in sight.
void KERNEL(shadow_apply)(const LightSource *source, const Hits *hits, int count, float slack,
                          bool rough, F8 *strength);
void KERNEL(soft_irradiance)(const Scene *scene, const HitBatch *run_hits, Irradiance *light);
// These four are for a pass of `master`.
void KERNEL(find_ray_origins)(const Scene *scene, const FragmentRun *run, int count,
                              const HitBatch *run_hits, RayOrigins *origins);
// Turns what source_strength() gave into one sample
// of the source's disc, with its shadow.
void KERNEL(source_sample)(const Scene *scene, const LightSource *source, const HitBatch *run_hits,
                           V8 *to_light, F8 *falloff);
// 1 where one ray finds nothing within the hit's `reach`, and otherwise 0.
void KERNEL(traced_occlusion)(const Scene *scene, const HitBatch *run_hits, const F8 *reach,
                              F8 *open);
// One sample of the radiance that each hit mirrors.
void KERNEL(traced_reflection)(const Scene *scene, const HitBatch *run_hits, const Bsdf *bsdf,
                               V8 *light);

// How strong the source is at `position`, before any shadow, and which way it lies.
SIMD_INLINE F8 source_strength(const LightSource *source, V8 position, V8 *to_light) {
    if (source->kind == LIGHT_SUN) {
        *to_light = v8_all(source->back);
        return f8_all(1);
    }
    V8 offset = v8_sub(v8_all(source->at), position);
    F8 falloff = f8_inverse(f8_max(v8_dot(offset, offset), f8_all(1e-6F)));
    *to_light = v8_scale(offset, f8_sqrt(falloff));
    if (source->kind == LIGHT_LAMP)
        return falloff;
    F8 inside = f8_sub(v8_dot(*to_light, v8_all(source->back)), f8_all(source->cone_edge));
    return f8_mul(falloff, f8_ease(f8_clamp(f8_scale(inside, source->cone_gain), 0, 1)));
}
