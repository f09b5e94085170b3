// This uses the plain compilation of the kernels, whose bits are those of every other.
#include "render/material/material.h"

#include "render/material/material_kernels.h"

// At most LANES of them.
static void paint_lanes(const Surface *surface, double texel, Swatch *swatches, int count) {
    float at[3][LANES] = {{0}}, normal[3][LANES] = {{0}}, color[3][LANES];
    for (int i = 0; i < count; i++) {
        float place[3], way[3];
        scene_vector(place, swatches[i].at);
        scene_vector(way, swatches[i].normal);
        for (int k = 0; k < 3; k++) {
            at[k][i] = place[k];
            normal[k][i] = way[k];
        }
    }
    SurfacePoints points = {.at = {f8_load(at[0]), f8_load(at[1]), f8_load(at[2])},
                            .normal = {f8_load(normal[0]), f8_load(normal[1]), f8_load(normal[2])},
                            .pixel = f8_all((float)texel)};
    Color ground = MATERIAL_TRAITS[surface->kind].emissive ? (Color){1, 1, 1}
                                                           : surface->instance->material->color;
    Bsdf bsdf = {.albedo = v8_color(ground)};
    KERNEL(marks_apply)(surface, &(Hits){.facing = f8_all(1)}, &points, 1, &bsdf);
    f8_store(color[0], bsdf.albedo.x);
    f8_store(color[1], bsdf.albedo.y);
    f8_store(color[2], bsdf.albedo.z);
    for (int i = 0; i < count; i++)
        for (int k = 0; k < 3; k++)
            swatches[i].color[k] = color[k][i];
}

void swatches_paint(const MaterialInstance *instance, double texel, Swatch *swatches, int count) {
    Surface surface = {.kind = instance->kind, .seed = instance->seed, .instance = instance};
    for (int i = 0; i < count; i += LANES)
        paint_lanes(&surface, texel, swatches + i, count - i < LANES ? count - i : LANES);
}

double swatch_alpha(const Material *material) {
    return gloss_roughness(material->gloss);
}
