#include "render/frame/lighting.h"

#include "core/base/memory.h"
#include "render/ambient/soft_light.h"
#include "render/post/post.h"
#include "render/shadow/shadows.h"

#include <stdlib.h>

struct Lighting {
    Shadows *shadows[LIMIT_LIGHTS];
    SoftLight *soft_light;
};

Lighting *lighting_create(RenderContext *context) {
    const Look *look = &context->film->look;
    Lighting *lighting = memory_alloc(1, sizeof *lighting);
    for (int k = 0; k < look->light_count; k++)
        if (look->lights[k].shadows && context->options.quality != QUALITY_MASTER)
            lighting->shadows[k] = shadows_create(context);
    lighting->soft_light = soft_light_create(context);
    return lighting;
}

void lighting_destroy(Lighting *lighting) {
    if (!lighting)
        return;
    for (int k = 0; k < LIMIT_LIGHTS; k++)
        shadows_destroy(lighting->shadows[k]);
    soft_light_destroy(lighting->soft_light);
    free(lighting);
}

static void place_sources(const Lighting *lighting, const Frame *frame, Scene *scene) {
    const Look *look = &frame->context->film->look;
    scene->source_count = 0;
    for (int k = 0; k < look->light_count; k++) {
        Lamp lamp = lamp_at(&look->lights[k], frame->pose->time);
        if (vec_length(lamp.color) == 0)
            continue;
        LightSource source = source_make(&lamp, scene->eye);
        source.traced = scene->traced && look->lights[k].shadows;
        if (lighting->shadows[k])
            source.shadow = shadows_update(lighting->shadows[k], frame, &lamp);
        scene->sources[scene->source_count++] = source;
    }
}

void lighting_update(Lighting *lighting, const Frame *frame, const Pass *pass, Scene *scene) {
    scene->dome = dome_make(&frame->context->film->look.sky, frame->pose->time);
    scene->rough_shadows = frame->context->options.quality == QUALITY_DRAFT;
    scene->sharp = postprocess_sharp_range(frame->context, frame->pose);
    scene->gain =
        (float)lens_of_shot(&frame->context->film->shots[frame->pose->shot], frame->pose->time)
            .gain;
    scene->every_fragment =
        frame->context->options.quality == QUALITY_MASTER || frame->context->options.full_rate;
    scene->wide = !frame->context->options.narrow;
    soft_light_update(lighting->soft_light, pass, frame->pose, scene);
    place_sources(lighting, frame, scene);
}
