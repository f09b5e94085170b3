#include "render/ambient/soft_light.h"

#include "core/base/memory.h"
#include "film/format/digest.h"
#include "render/ambient/traced_pass.h"

#include <stdlib.h>
#include <string.h>

// What has been traced is forgotten at the first cut after so many frames, and so often within a
// shot. That bounds its memory.
enum { REMEMBERED_FRAMES = 512, EXPECTED_NODES = 24000 };

struct SoftLight {
    RenderContext *context;
    const KeyframePlan *plan;
    FrameLight frame;
    TracedPass pass;
    int held[3];         // the frames of its keyframes, and their epoch
    uint64_t mixed_from; // a hash of the share and the tints that the nodes were mixed by
};

static void *create_plan(const void *context) {
    return keyframe_plan_create(context);
}

static void destroy_plan(void *plan) {
    keyframe_plan_destroy(plan);
}

SoftLight *soft_light_create(RenderContext *context) {
    SoftLight *light = memory_alloc(1, sizeof *light);
    light->context = context;
    light->frame.film = context->film;
    return light;
}

void soft_light_destroy(SoftLight *light) {
    if (!light)
        return;
    for (int side = 0; side < 2; side++)
        cache_release(light->context->caches.keyframes, light->frame.mixture.keyframes[side]);
    cache_release(light->context->caches.traced, light->frame.traced);
    cache_release(light->context->keyframe_plan, light->plan);
    occluders_release(&light->frame.occluders);
    memo_destroy(light->frame.nodes);
    memo_destroy(light->frame.readings);
    ray_scene_release(&light->pass.solids);
    free(light);
}

// The frames whose light is blended.
typedef struct {
    int frames[2];
    double share; // of the second
} FrameBlend;

// In `master`, every frame is a keyframe.
static FrameBlend find_blend(SoftLight *light, int frame) {
    const Film *film = film_as_cut(light->context->film);
    if (light->context->options.quality == QUALITY_MASTER)
        return (FrameBlend){{frame, frame}, 0};
    if (!light->plan)
        light->plan =
            cache_hold(light->context->keyframe_plan,
                       &(CacheRecipe){0, create_plan, destroy_plan, light->context, NULL});
    KeyframeBlend between = light->plan->between[(int)clamp(frame, 0, film->frame_count - 1)];
    const int *frames = light->plan->frames + between.keyframe;
    return (FrameBlend){{frames[0], frames[between.share > 0]}, between.share};
}

static int epoch_of(const Film *film, int frame) {
    int first = film->shots[film_shot(film, frame)].first_frame;
    return first / REMEMBERED_FRAMES + (frame - first) / REMEMBERED_FRAMES;
}

// Returns whether they are the ones that it held already.
static bool hold_keyframes(SoftLight *light, int frame, FrameBlend blend) {
    Mixture *mixture = &light->frame.mixture;
    const Film *film = light->frame.film;
    const int wanted[] = {blend.frames[0], blend.frames[1], epoch_of(film, frame)};
    mixture->share = blend.share;
    if (mixture->keyframes[0] && !memcmp(wanted, light->held, sizeof wanted))
        return true;
    memcpy(light->held, wanted, sizeof wanted);
    const Keyframe *before[] = {mixture->keyframes[0], mixture->keyframes[1]};
    for (int side = 0; side < 2; side++)
        mixture->keyframes[side] = side && blend.share == 0
                                       ? NULL
                                       : keyframe_hold(light->context, light->frame.scenery,
                                                       film_time(film, wanted[side]), wanted[2]);
    cache_release(light->context->caches.keyframes, before[0]);
    cache_release(light->context->caches.keyframes, before[1]);
    return false;
}

static void place_occluders(SoftLight *light, const Scene *scene) {
    FrameLight *frame = &light->frame;
    const Look *look = &frame->film->look;
    if (!frame->occluders.batches)
        frame->occluders = occluders_create(frame->film);
    OccluderSetting setting = {light->context, light->plan, &frame->mixture,
                               frame->pose,    scene,       .cell_angle = frame->cell_angle};
    for (const Light *own = look->lights; own < look->lights + look->light_count; own++) {
        Lamp lamp = lamp_at(own, frame->pose->time);
        lamp.color = bounced_color(own, frame->pose->time);
        if (vec_length(lamp.color) > 0)
            setting.sources[setting.source_count++] =
                (PathSource){lamp.at, source_make(&lamp, lamp.at), 0, own->shadows};
    }
    occluders_place(&frame->occluders, &setting);
}

static void start_frame(SoftLight *light, int frame, const Pose *pose, Scene *scene) {
    RenderContext *context = light->context;
    FrameLight *own = &light->frame;
    FrameBlend blend = find_blend(light, frame);
    if (!own->traced) {
        own->traced = traced_pieces_hold(context);
        own->scenery = light->plan ? light->plan->scenery : NULL;
        own->nodes = memo_create(sizeof(KeptNode), EXPECTED_NODES, light_node_fill, own);
        own->readings = memo_create(sizeof(Harmonics), EXPECTED_NODES / 8, probe_reading_fill, own);
    }
    bool same = hold_keyframes(light, frame, blend);
    layers_tint(&own->film->look, film_time(own->film, frame), own->mixture.tints);
    Sampling sampling = sampling_of(&context->options);
    int side = context->options.width < context->options.height ? context->options.width
                                                                : context->options.height;
    own->cell_angle =
        (float)fmax(pass_pixels(context, side) / sampling.cells, sampling.least_pixels) *
        scene->pixel_size;
    own->pose = pose;
    own->eye = scene->eye;
    uint64_t mixed_from = hash_bytes(hash_bytes(0, &blend.share, sizeof blend.share),
                                     own->mixture.tints, sizeof own->mixture.tints);
    memo_expire(own->nodes, same && mixed_from == light->mixed_from ? EXPECTED_NODES : 0);
    light->mixed_from = mixed_from;
    memo_clear(own->readings);
    own->occludes = context->options.quality == QUALITY_FINAL;
    if (own->occludes)
        place_occluders(light, scene);
    scene->soft_light = own;
}

void soft_light_update(SoftLight *light, const Pass *pass, const Pose *pose, Scene *scene) {
    if (pass->index == 0)
        start_frame(light, pass->frame, pose, scene);
    if (light->context->options.quality != QUALITY_MASTER)
        return;
    ray_scene_release(&light->pass.solids);
    light->pass = traced_pass_make(&light->frame, pose, pass);
    scene->traced = &light->pass;
}

Fingerprint soft_light_fingerprint(SoftLight *light, int frame) {
    const Film *film = film_as_cut(light->context->film);
    FrameBlend blend = find_blend(light, frame);
    Digest digest = {0};
    digest_double(&digest, blend.share);
    for (int side = 0; side <= (blend.share > 0); side++) {
        double time = film_time(film, blend.frames[side]);
        layers_digest(&digest, &film->look, time, film_time(film, frame));
        if (light->plan && !light->plan->has_actors)
            continue;
        Pose *pose = pose_create_at(film, time);
        scenery_digest(&digest, pose, light->plan ? light->plan->scenery : NULL);
        pose_destroy(pose);
    }
    return digest_finish(&digest);
}
