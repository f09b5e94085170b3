// Shading: Lambert diffuse and GGX specular (Walter et al. 2007) under each source, plus indirect
// light. Units are such that a white surface facing a source of power 1 sends out 1.
#include "render/scene/fragment.h"
#include "render/scene/lookup.h"
#include "render/scene/sky.h"
#include "render/shade/light_samples.h"

#include <stddef.h>

// After exposure, a highlight is held to the first, so that it does not flash in the bloom. All of
// a surface's light is held to the second, unless the exposure is so high that it should all be
// white.
static const float BRIGHTEST_HIGHLIGHT = 4, BRIGHTEST = 8;

// The share by which relief may change the light that a surface takes from a source.
static const float RELIEF = 0.5F;

// The light that has arrived so far, before the surface's colours.
typedef struct {
    V8 diffuse, specular;
} GatheredLight;

SIMD_INLINE V8 find_normals(const Surface *surface, I8 triangle, V8 position) {
    V8 at = v8_place(surface->to_solid, position);
    Lookup lookup = lookup_of(i8_mul(triangle, i8_all(12)));
    F8 parts[3], row[4];
#pragma GCC unroll 3
    for (ptrdiff_t k = 0; k < 3; k++) {
        lookup_quads(surface->normals + 4 * k, &lookup, row);
        parts[k] = f8_add(v8_dot((V8){row[0], row[1], row[2]}, at), row[3]);
    }
    return v8_unit(v8_turn(surface->to_world, (V8){parts[0], parts[1], parts[2]}));
}

// Schlick's approximation, without its floor.
SIMD_INLINE F8 schlick_fresnel(F8 cosine) {
    F8 away = f8_sub(f8_all(1), cosine);
    return f8_mul(f8_square(f8_square(away)), away);
}

// The share of light left for the diffuse colour once `reflected` has been mirrored.
SIMD_INLINE F8 passed(const Bsdf *bsdf, F8 reflected) {
    return f8_sub(f8_all(1), f8_mul(reflected, f8_min(bsdf->tint.y, f8_all(1))));
}

// GGX with Smith's masking, times pi. `lit` is normal · to_light.
SIMD_INLINE F8 ggx_specular(const Hits *hits, const Bsdf *bsdf, V8 to_light, F8 lit) {
    F8 half_square = f8_max(f8_line(v8_dot(to_light, hits->to_eye), 0.5F, 0.5F), f8_all(1e-6F));
    F8 seen = f8_max(v8_dot(bsdf->normal, hits->to_eye), f8_all(0.01F)), sum = f8_add(lit, seen);
    F8 aligned = f8_min(f8_div(f8_square(sum), f8_scale(half_square, 4)), f8_all(1));
    F8 alpha_square = f8_square(bsdf->roughness);
    F8 spread = f8_mad(aligned, f8_sub(alpha_square, f8_all(1)), f8_all(1));
    F8 masking = f8_lerp(f8_scale(f8_mul(lit, seen), 4), f8_add(sum, sum), bsdf->roughness);
    F8 reflected = f8_line(schlick_fresnel(f8_sqrt(half_square)), 1 - bsdf->f0, bsdf->f0);
    return f8_div(f8_mul(alpha_square, reflected), f8_mul(f8_square(spread), masking));
}

// Of its half angle.
SIMD_INLINE F8 source_sine(const LightSource *source, V8 position) {
    if (source->kind == LIGHT_SUN)
        return f8_all(source->radius + 1e-6F);
    V8 offset = v8_sub(v8_all(source->at), position);
    return f8_clamp(f8_div(f8_all(source->radius), f8_sqrt(v8_dot(offset, offset))), 1e-6F, 1);
}

// Part of a wide source is still above the horizon when its middle has set.
SIMD_INLINE F8 cosine_over_disc(F8 cosine, F8 sine) {
    F8 risen = f8_max(f8_add(cosine, sine), f8_all(0));
    return f8_select(f8_greater(cosine, sine), cosine, f8_div(f8_square(risen), f8_scale(sine, 4)));
}

static void add_source(const Scene *scene, const LightSource *source, const LightSamples *samples,
                       const HitBatch *run_hits, const Bsdf *bsdf, GatheredLight *gathered) {
    const Hits *hits = run_hits->hits;
    int count = run_hits->count;
    V8 to_light[RUN_LENGTH];
    F8 lit[RUN_LENGTH], strength[RUN_LENGTH], zero = f8_all(0), strongest = zero;
    for (int n = 0; n < count; n++)
        strength[n] = source_strength(source, hits[n].position, &to_light[n]);
    if (scene->traced)
        KERNEL(source_sample)(scene, source, run_hits, to_light, strength);
    for (int n = 0; n < count; n++) {
        F8 smooth = v8_dot(hits[n].normal, to_light[n]),
           relief = v8_dot(bsdf[n].normal, to_light[n]);
        if (!scene->traced && !scene->rough_shadows) {
            F8 sine = source_sine(source, hits[n].position);
            smooth = cosine_over_disc(smooth, sine);
            relief = cosine_over_disc(relief, sine);
        }
        // Relief shades itself in grazing light, so it is never much brighter or darker than its
        // surface.
        lit[n] = f8_max(
            f8_min(f8_max(relief, f8_scale(smooth, 1 - RELIEF)), f8_scale(smooth, 1 + RELIEF)),
            zero);
        strength[n] = f8_mul(strength[n], lit[n]);
        strongest = f8_max(strength[n], strongest);
    }
    if (!mask_any(f8_greater(strongest, zero)))
        return;
    if (source->shadow)
        KERNEL(sampled_shadow)(scene, samples, source, run_hits, strength);
    for (int n = 0; n < count; n++) {
        if (!mask_any(f8_greater(strength[n], zero)))
            continue;
        V8 arriving = v8_scale(v8_all(source->color), strength[n]);
        F8 shine = ggx_specular(&hits[n], &bsdf[n], to_light[n], lit[n]);
        // No less than the highlight takes, summed over all the ways that it goes.
        F8 glancing = f8_line(schlick_fresnel(lit[n]), 0.6F * (1 - bsdf[n].f0), bsdf[n].f0);
        gathered[n].diffuse = v8_mad(arriving, passed(&bsdf[n], glancing), gathered[n].diffuse);
        gathered[n].specular = v8_mad(arriving, shine, gathered[n].specular);
    }
}

SIMD_INLINE V8 soft_light_toward(const Irradiance *soft, const Hits *hits, V8 way) {
    F8 more = v8_dot(soft->lean, v8_sub(way, hits->normal));
    return v8_scale(soft->light, f8_clamp(f8_add(more, f8_all(1)), 0.1F, 2));
}

// What a metal mirrors: the sky itself where it is open, and elsewhere the soft light.
static V8 reflect_environment(const Scene *scene, const Irradiance *soft, const Hits *hits,
                              const Bsdf *bsdf) {
    V8 ray = v8_unit(v8_sub(v8_scale(bsdf->normal, f8_scale(hits->facing, 2)), hits->to_eye));
    V8 mirrored = soft_light_toward(soft, hits, ray);
    F8 open = f8_div(mirrored.z, f8_max(sky_ambient(&scene->dome, ray).z, f8_all(1e-6F)));
    V8 sky = v8_scale(sky_color(&scene->dome, ray), f8_all(scene->dome.light));
    return v8_lerp(mirrored, sky, f8_scale(f8_square(f8_min(open, f8_all(1))), 0.6F));
}

// The light of the sky and of the set. A rough surface mirrors it as a blur, and less of it at
// grazing angles.
static void gather_ambient(const Scene *scene, const HitBatch *run_hits, LightSamples *samples,
                           const Bsdf *bsdf, GatheredLight *gathered) {
    const Hits *hits = run_hits->hits;
    int count = run_hits->count;
    Irradiance soft[RUN_LENGTH];
    V8 traced[RUN_LENGTH];
    KERNEL(sampled_irradiance)(scene, samples, run_hits, soft);
    bool metal = bsdf->f0 == 1;
    bool mirrors = scene->traced && (metal || scene->surfaces[run_hits->piece].glossy);
    if (mirrors)
        KERNEL(traced_reflection)(scene, run_hits, bsdf, traced);
    for (int n = 0; n < count; n++) {
        V8 ambient = metal && !mirrors ? reflect_environment(scene, &soft[n], &hits[n], &bsdf[n])
                                       : soft_light_toward(&soft[n], &hits[n], bsdf[n].normal);
        F8 grazing =
            f8_mul(schlick_fresnel(hits[n].facing), f8_line(bsdf[n].roughness, -0.7F, 0.4F));
        F8 reflected = f8_line(f8_max(grazing, f8_all(0)), 1 - bsdf[n].f0, bsdf[n].f0);
        if (!metal)
            reflected = f8_mul(reflected, f8_line(bsdf[n].roughness, -SHEEN_MASKING, 1));
        gathered[n] = (GatheredLight){v8_scale(ambient, passed(&bsdf[n], reflected)),
                                      v8_scale(mirrors ? traced[n] : ambient, reflected)};
    }
}

SIMD_INLINE V8 clamp_radiance(V8 light, float limit) {
    F8 most = f8_all(limit), peak = f8_max(f8_max(light.x, light.y), f8_max(light.z, most));
    return v8_scale(light, f8_div(most, peak)); // all alike, which keeps the hue
}

static void light_surface(const Scene *scene, const Surface *surface, const HitBatch *run_hits,
                          LightSamples *samples, V8 *light) {
    const Hits *hits = run_hits->hits;
    int count = run_hits->count;
    Bsdf bsdf[RUN_LENGTH];
    GatheredLight gathered[RUN_LENGTH];
    KERNEL(material_bsdf)(surface, hits, count, bsdf);
    gather_ambient(scene, run_hits, samples, bsdf, gathered);
    for (const LightSource *source = scene->sources; source < scene->sources + scene->source_count;
         source++)
        if (!source->shadow || !KERNEL(shadow_hides)(source, &run_hits->positions, surface->slack,
                                                     scene->rough_shadows))
            add_source(scene, source, samples, run_hits, bsdf, gathered);
    for (int n = 0; n < count; n++) {
        V8 highlight = clamp_radiance(v8_mul(gathered[n].specular, bsdf[n].tint),
                                      BRIGHTEST_HIGHLIGHT / scene->gain);
        light[n] = clamp_radiance(v8_add(v8_mul(gathered[n].diffuse, bsdf[n].albedo), highlight),
                                  BRIGHTEST / (scene->gain < 2 ? scene->gain : 2));
    }
}

SIMD_INLINE V8 find_ray(const Scene *scene, const FragmentRun *run, int first) {
    return v8_place(scene->to_ray,
                    (V8){f8_load(run->x + first), f8_load(run->y + first), f8_all(0)});
}

// At depth 1. A coarse one counts as less than its width: the blur will smooth it further.
SIMD_INLINE float fragment_size(const Scene *scene, const FragmentRun *run) {
    return run->coarse ? 1.3F * scene->pixel_size : scene->pixel_size;
}

static void find_hits(const Scene *scene, const Surface *surface, const FragmentRun *run, int count,
                      Hits *hits) {
    for (int n = 0; n < count; n++) {
        V8 ray = find_ray(scene, run, n * LANES);
        hits[n].inverse_depth = f8_load(&run->inverse_depth[(ptrdiff_t)n * LANES]);
        F8 depth = f8_inverse(hits[n].inverse_depth);
        hits[n].position = v8_scale(ray, depth);
        hits[n].to_eye = v8_scale(ray, f8_div(f8_all(-1), f8_sqrt(v8_dot(ray, ray))));
        hits[n].pixel_size = f8_scale(depth, fragment_size(scene, run));
    }
    I8 triangle_mask = i8_all((int32_t)((1U << scene->triangle_bits) - 1));
    for (int n = 0; n < count; n++) {
        hits[n].triangle = i8_and(i8_load(&run->id[(ptrdiff_t)n * LANES]), triangle_mask);
        V8 normal = find_normals(surface, hits[n].triangle, hits[n].position);
        hits[n].normal = normal;
        hits[n].facing = f8_clamp(v8_dot(normal, hits[n].to_eye), 0.01F, 1);
    }
}

static void light_vectors(const Scene *scene, const FragmentRun *run, int fragments,
                          TileNodes *nodes, V8 *light) {
    int count = (fragments + LANES - 1) / LANES;
    if (run->owner == 0 || count < 1) {
        for (int n = 0; n < count; n++)
            light[n] = KERNEL(sky_seen)(&scene->dome, v8_unit(find_ray(scene, run, n * LANES)),
                                        fragment_size(scene, run));
        return;
    }
    const Surface *surface = &scene->surfaces[run->owner - 1];
    HitBatch run_hits;
    run_hits.count = count;
    run_hits.piece = run->owner - 1;
    find_hits(scene, surface, run, count, run_hits.hits);
    if (MATERIAL_TRAITS[surface->kind].emissive) {
        KERNEL(material_glow)(surface, run_hits.hits, count, light);
        return;
    }
    hits_bound(&run_hits);
    run_hits.nodes = nodes;
    sampled_box_widen(&nodes->sampled, run_hits.positions.least, run_hits.positions.most);
    RayOrigins origins;
    run_hits.origins = &origins;
    if (scene->traced)
        KERNEL(find_ray_origins)(scene, run, fragments, &run_hits, &origins);
    LightSamples samples;
    KERNEL(light_samples_choose)(scene, run, fragments, &run_hits, &samples);
    light_surface(scene, surface, &run_hits, &samples, light);
}

void KERNEL(light_run)(const Scene *scene, const FragmentRun *run, int count, RunLight *light) {
    V8 vectors[RUN_LENGTH];
    light_vectors(scene, run, count, light->nodes, vectors);
    for (int first = 0; first < count; first += LANES) {
        f8_store(light->channels[0] + first, vectors[first / LANES].x);
        f8_store(light->channels[1] + first, vectors[first / LANES].y);
        f8_store(light->channels[2] + first, vectors[first / LANES].z);
    }
}
