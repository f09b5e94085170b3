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
    return v8_lerp(v8_all(dome->horizon), end,
                   f8_div(f8_mad(away, bend, away), f8_add(away, bend)));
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

static void add_source(const Scene *scene, const Source *source, const Surface *surface,
                       const Hits *hits, const Finish *finish, int count, Gathered *gathered) {
    V8 to_light[RUN_LENGTH];
    F8 lit[RUN_LENGTH], strength[RUN_LENGTH], zero = f8_all(0), strongest = zero;
    for (int n = 0; n < count; n++) {
        F8 falloff = find_source(source, &hits[n], &to_light[n]);
        // Relief may not catch light that the surface itself is turned from.
        F8 most = f8_scale(v8_dot(hits[n].normal, to_light[n]), 2);
        lit[n] = f8_max(f8_min(v8_dot(finish[n].normal, to_light[n]), most), zero);
        strength[n] = f8_mul(falloff, lit[n]);
        strongest = f8_max(strength[n], strongest);
    }
    if (!mask_any(f8_greater(strongest, zero)))
        return;
    if (source->shadow)
        KERNEL(shadow_apply)(source, hits, count, surface->slack, scene->rough_shadows, strength);
    for (int n = 0; n < count; n++) {
        if (!mask_any(f8_greater(strength[n], zero)))
            continue;
        V8 arriving = v8_scale(v8_all(source->color), strength[n]);
        F8 shine = highlight(&hits[n], &finish[n], to_light[n], lit[n]);
        gathered[n].diffuse = v8_add(gathered[n].diffuse, arriving);
        gathered[n].specular = v8_mad(arriving, shine, gathered[n].specular);
    }
}

// A rough surface mirrors the sky as a blur, and less of it at grazing angles.
LANES_INLINE Gathered gather_sky(const Dome *dome, const Hits *hits, const Finish *finish) {
    F8 height =
        f8_sub(f8_mul(f8_add(hits->facing, hits->facing), finish->normal.y), hits->to_eye.y);
    height = f8_clamp(height, -1, 1);
    V8 mirrored = sky_ambient(dome, height);
    if (finish->mirror == 1)
        mirrored =
            v8_lerp(mirrored, v8_scale(sky_color(dome, height), f8_all(dome->light)), f8_all(0.6F));
    F8 grazing = f8_mul(fresnel(hits->facing), f8_line(finish->roughness, -0.7F, 0.4F));
    F8 reflected = f8_line(grazing, 1 - finish->mirror, finish->mirror);
    return (Gathered){sky_ambient(dome, finish->normal.y), v8_scale(mirrored, reflected)};
}

LANES_INLINE V8 held(V8 light) {
    return (V8){f8_clamp(light.x, 0, BRIGHTEST), f8_clamp(light.y, 0, BRIGHTEST),
                f8_clamp(light.z, 0, BRIGHTEST)};
}

static void light_surface(const Scene *scene, const Surface *surface, const Hits *hits, int count,
                          V8 *light) {
    Finish finish[RUN_LENGTH];
    Gathered gathered[RUN_LENGTH];
    KERNEL(material_finish)(surface, hits, count, finish);
    for (int n = 0; n < count; n++)
        gathered[n] = gather_sky(&scene->dome, &hits[n], &finish[n]);
    for (int k = 0; k < scene->source_count; k++)
        add_source(scene, &scene->sources[k], surface, hits, finish, count, gathered);
    for (int n = 0; n < count; n++)
        light[n] = held(v8_add(v8_mul(gathered[n].diffuse, finish[n].diffuse),
                               v8_mul(gathered[n].specular, finish[n].tint)));
}

LANES_INLINE V8 find_ray(const Scene *scene, const Fragments *fragments) {
    return v8_place(scene->to_ray, (V8){fragments->x, fragments->y, f8_all(0)});
}

static void find_hits(const Scene *scene, const Surface *surface, const Fragments *fragments,
                      int count, Hits *hits) {
    for (int n = 0; n < count; n++) {
        V8 ray = find_ray(scene, &fragments[n]);
        F8 depth = f8_inverse(fragments[n].nearness);
        hits[n].position = v8_scale(ray, depth);
        hits[n].to_eye = v8_scale(ray, f8_div(f8_all(-1), f8_sqrt(v8_dot(ray, ray))));
        hits[n].pixel_size = f8_scale(depth, scene->pixel_size);
    }
    I8 triangle_mask = i8_all((int32_t)((1U << scene->triangle_bits) - 1));
    for (int n = 0; n < count; n++) {
        V8 normal = find_normals(surface, i8_and(fragments[n].id, triangle_mask), hits[n].position);
        hits[n].normal = normal;
        hits[n].facing = f8_clamp(v8_dot(normal, hits[n].to_eye), 0.01F, 1);
    }
}

void KERNEL(light_fragments)(const Scene *scene, int owner, const Fragments *fragments, int count,
                             V8 *light) {
    if (owner == 0 || count < 1) {
        for (int n = 0; n < count; n++)
            light[n] = sky_color(&scene->dome, v8_unit(find_ray(scene, &fragments[n])).y);
        return;
    }
    const Surface *surface = &scene->surfaces[owner - 1];
    Hits hits[RUN_LENGTH];
    find_hits(scene, surface, fragments, count, hits);
    if (surface->kind != MATERIAL_GLOW) {
        light_surface(scene, surface, hits, count, light);
        return;
    }
    for (int n = 0; n < count; n++) // a little dimmer at the rim, so that it keeps its form
        light[n] = held(v8_scale(v8_all(surface->color), f8_line(hits[n].facing, 0.5F, 0.5F)));
}
