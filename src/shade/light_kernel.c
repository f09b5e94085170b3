// Fragments to light: Lambert and GGX under each source, plus the sky. Units are such that a white
// surface facing a source of power 1 sends out 1.
#include "shade/fragment.h"
#include "shade/sky.h"

#include <stddef.h>

// Light is held to this before samples are averaged, so that a bright edge is still a smooth one.
static const float BRIGHTEST = 4;

// The light that has arrived so far, before the surface's colours.
typedef struct {
    V8 diffuse, specular;
} Gathered;

LANES_INLINE V8 sky_color(const Dome *dome, F8 height) {
    I8 above = f8_greater(height, f8_all(0));
    F8 bend = f8_select(above, f8_all(SKY_BEND_UP), f8_all(SKY_BEND_DOWN)), away = f8_abs(height);
    V8 end = {f8_select(above, f8_all(dome->top[0]), f8_all(dome->ground[0])),
              f8_select(above, f8_all(dome->top[1]), f8_all(dome->ground[1])),
              f8_select(above, f8_all(dome->top[2]), f8_all(dome->ground[2]))};
    return v8_lerp(v8_all(dome->horizon), end, f8_div(f8_mad(away, bend, away), f8_add(away, bend)));
}

LANES_INLINE V8 sky_ambient(const Dome *dome, F8 height) {
    V8 slope = v8_mad(v8_all(dome->ambient[2]), height, v8_all(dome->ambient[1]));
    return v8_mad(slope, height, v8_all(dome->ambient[0]));
}

LANES_INLINE V8 find_normals(const Surface *surface, I8 triangle, V8 position) {
    V8 at = v8_place(surface->to_solid, position);
    int32_t triangles[LANES];
    i8_store(triangles, triangle);
    V8 normal;
    if (mask_bits(i8_equal(triangle, i8_all(triangles[0]))) == ALL_LANES) {
        normal = v8_place((const float(*)[4])surface->normals + (ptrdiff_t)3 * triangles[0], at);
    } else {
        I8 index = i8_mul(triangle, i8_all(12));
        F8 parts[3], row[4];
#pragma GCC unroll 3
        for (ptrdiff_t k = 0; k < 3; k++) {
            f8_gather_quads(surface->normals + 4 * k, index, row);
            parts[k] = f8_add(v8_dot((V8){row[0], row[1], row[2]}, at), row[3]);
        }
        normal = (V8){parts[0], parts[1], parts[2]};
    }
    return v8_unit(v8_turn(surface->to_world, normal));
}

// Schlick's approximation, without its floor.
LANES_INLINE F8 fresnel(F8 cosine) {
    F8 away = f8_sub(f8_all(1), cosine);
    return f8_mul(f8_square(f8_square(away)), away);
}

// GGX with Smith's masking, times pi. `lit` is normal · to_light.
LANES_INLINE F8 highlight(const Hits *hits, const Finish *finish, V8 to_light, F8 lit) {
    F8 half_square = f8_max(f8_line(v8_dot(to_light, hits->to_eye), 0.5F, 0.5F), f8_all(1e-6F));
    F8 seen = f8_max(v8_dot(finish->normal, hits->to_eye), f8_all(0.01F)), sum = f8_add(lit, seen);
    F8 aligned = f8_min(f8_div(f8_square(sum), f8_scale(half_square, 4)), f8_all(1));
    F8 alpha_square = f8_square(finish->roughness);
    F8 spread = f8_mad(aligned, f8_sub(alpha_square, f8_all(1)), f8_all(1));
    F8 masking = f8_lerp(f8_scale(f8_mul(lit, seen), 4), f8_add(sum, sum), finish->roughness);
    F8 reflected = f8_line(fresnel(f8_sqrt(half_square)), 1 - finish->mirror, finish->mirror);
    return f8_div(f8_mul(alpha_square, reflected), f8_mul(f8_square(spread), masking));
}

// How strong the source is at the hits, before any shadow, and which way it lies.
LANES_INLINE F8 find_source(const Source *source, const Hits *hits, V8 *to_light) {
    if (source->kind == LIGHT_SUN) {
        *to_light = v8_all(source->back);
        return f8_all(1);
    }
    V8 offset = v8_sub(v8_all(source->at), hits->position);
    F8 falloff = f8_inverse(f8_max(v8_dot(offset, offset), f8_all(1e-6F)));
    *to_light = v8_scale(offset, f8_sqrt(falloff));
    if (source->kind == LIGHT_LAMP)
        return falloff;
    F8 inside = f8_sub(v8_dot(*to_light, v8_all(source->back)), f8_all(source->cone_edge));
    return f8_mul(falloff, f8_ease(f8_clamp(f8_scale(inside, source->cone_gain), 0, 1)));
}

LANES_INLINE void add_source(const Scene *scene, const Source *source, const Surface *surface,
                             const Hits *hits, const Finish *finish, Gathered *gathered) {
    V8 to_light;
    F8 zero = f8_all(0), strength = find_source(source, hits, &to_light);
    // Relief may not catch light that the surface itself is turned from.
    F8 lit = f8_min(v8_dot(finish->normal, to_light), f8_scale(v8_dot(hits->normal, to_light), 2));
    lit = f8_max(lit, zero);
    strength = f8_mul(strength, lit);
    if (source->shadow && mask_any(f8_greater(strength, zero)))
        KERNEL(shadow_apply)(source, hits, surface->slack, scene->rough_shadows, &strength);
    if (!mask_any(f8_greater(strength, zero)))
        return;
    V8 arriving = v8_scale(v8_all(source->color), strength);
    gathered->diffuse = v8_add(gathered->diffuse, arriving);
    gathered->specular = v8_mad(arriving, highlight(hits, finish, to_light, lit), gathered->specular);
}

// A rough surface mirrors the sky as a blur, and less of it at grazing angles.
LANES_INLINE Gathered gather_sky(const Dome *dome, const Hits *hits, const Finish *finish) {
    F8 height = f8_sub(f8_mul(f8_add(hits->facing, hits->facing), finish->normal.y), hits->to_eye.y);
    height = f8_clamp(height, -1, 1);
    V8 mirrored = sky_ambient(dome, height);
    if (finish->mirror == 1)
        mirrored = v8_lerp(mirrored, v8_scale(sky_color(dome, height), f8_all(dome->light)), f8_all(0.6F));
    F8 grazing = f8_mul(fresnel(hits->facing), f8_line(finish->roughness, -0.7F, 0.4F));
    F8 reflected = f8_line(grazing, 1 - finish->mirror, finish->mirror);
    return (Gathered){sky_ambient(dome, finish->normal.y), v8_scale(mirrored, reflected)};
}

LANES_INLINE V8 light_surface(const Scene *scene, const Surface *surface, const Hits *hits) {
    if (surface->kind == MATERIAL_GLOW) // a little dimmer at the rim, so that it keeps its form
        return v8_scale(v8_all(surface->color), f8_line(hits->facing, 0.5F, 0.5F));
    Finish finish;
    KERNEL(material_finish)(surface, hits, &finish);
    Gathered gathered = gather_sky(&scene->dome, hits, &finish);
    for (int k = 0; k < scene->source_count; k++)
        add_source(scene, &scene->sources[k], surface, hits, &finish, &gathered);
    return v8_add(v8_mul(gathered.diffuse, finish.diffuse), v8_mul(gathered.specular, finish.tint));
}

void KERNEL(light_fragments)(const Scene *scene, int owner, const Fragments *fragments, V8 *light) {
    V8 ray = v8_place(scene->to_ray, (V8){fragments->x, fragments->y, f8_all(0)});
    F8 shortening = f8_inverse(f8_sqrt(v8_dot(ray, ray)));
    if (owner == 0) {
        *light = sky_color(&scene->dome, f8_mul(ray.y, shortening));
        return;
    }
    const Surface *surface = &scene->surfaces[owner - 1];
    F8 depth = f8_inverse(fragments->nearness);
    I8 triangle = i8_and(fragments->id, i8_all((int32_t)((1U << scene->triangle_bits) - 1)));
    Hits hits;
    hits.position = v8_scale(ray, depth);
    hits.to_eye = v8_scale(ray, f8_sub(f8_all(0), shortening));
    hits.normal = find_normals(surface, triangle, hits.position);
    hits.facing = f8_clamp(v8_dot(hits.normal, hits.to_eye), 0.01F, 1);
    hits.pixel_size = f8_scale(depth, scene->pixel_size);
    V8 sum = light_surface(scene, surface, &hits);
    *light = (V8){f8_clamp(sum.x, 0, BRIGHTEST), f8_clamp(sum.y, 0, BRIGHTEST),
                  f8_clamp(sum.z, 0, BRIGHTEST)};
}
