#include "render/lighting.h"

#include "base/memory.h"
#include "render/shadows.h"

#include <stdlib.h>

struct Lighting {
    Shadows *shadows[LIMIT_LIGHTS];
};

Lighting *lighting_create(Stage *stage) {
    const Look *look = &stage->film->look;
    Lighting *lighting = memory_alloc(1, sizeof *lighting);
    for (int k = 0; k < look->light_count; k++)
        if (look->lights[k].shadows)
            lighting->shadows[k] = shadows_create(stage, &look->lights[k]);
    return lighting;
}

void lighting_destroy(Lighting *lighting) {
    if (!lighting)
        return;
    for (int k = 0; k < LIMIT_LIGHTS; k++)
        shadows_destroy(lighting->shadows[k]);
    free(lighting);
}

void lighting_update(Lighting *lighting, const Frame *frame, int pass, int pass_count,
                     Scene *scene) {
    (void)pass;
    (void)pass_count;
    const Look *look = &frame->stage->film->look;
    scene->dome = frame->stage->dome;
    scene->rough_shadows = frame->stage->options.quality == QUALITY_DRAFT;
    scene->source_count = 0;
    for (int k = 0; k < look->light_count; k++) {
        Source source = source_make(&look->lights[k], frame->pose->time, scene->eye);
        if (source.color[0] + source.color[1] + source.color[2] == 0)
            continue;
        if (lighting->shadows[k])
            source.shadow = shadows_update(lighting->shadows[k], frame);
        scene->sources[scene->source_count++] = source;
    }
}
