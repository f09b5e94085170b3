#include "render/ambient/soft_light.h"

#include "core/base/memory.h"
#include "film/format/digest.h"
#include "render/ambient/traced_pass.h"

#include <stdlib.h>

// What has been traced is forgotten after so many frames, which bounds its memory.
enum { REMEMBERED_FRAMES = 1024, EXPECTED_NODES = 32000 };

struct SoftLight {
    RenderContext *context;
    const KeyframePlan *plan;
    FrameLight frame;
    TracedPass pass;
    Fingerprint mixture; // that the nodes were mixed from
};

typedef struct {
    const SoftLight *light;
    int frame;
} KeyframeJob;

static void *create_plan(const void *context) {
    return keyframe_plan_create(context);
}

static void destroy_plan(void *plan) {
    keyframe_plan_destroy(plan);
}

static void *create_pieces(const void *context) {
    return traced_pieces_create(context);
}

static void destroy_pieces(void *traced) {
    traced_pieces_destroy(traced);
}

static void *create_keyframe(const void *user) {
    const KeyframeJob *job = user;
    const FrameLight *frame = &job->light->frame;
    return keyframe_create(job->light->context, frame->traced, frame->scenery,
                           film_time(frame->film, job->frame));
}

static void destroy_keyframe(void *keyframe) {
    keyframe_destroy(keyframe);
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
        cache_release(light->context->keyframes, light->frame.mixture.keyframes[side]);
    cache_release(light->context->traced, light->frame.traced);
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
        light->plan = cache_hold(light->context->keyframe_plan,
                                 &(CacheRecipe){0, create_plan, destroy_plan, light->context});
    KeyframeBlend between = light->plan->between[(int)clamp(frame, 0, film->frame_count - 1)];
    const int *frames = light->plan->frames + between.keyframe;
    return (FrameBlend){{frames[0], frames[between.share > 0]}, between.share};
}

static void hold_keyframes(SoftLight *light, int frame, FrameBlend blend) {
    Mixture *mixture = &light->frame.mixture;
    const Keyframe *before[] = {mixture->keyframes[0], mixture->keyframes[1]};
    for (int side = 0; side < 2; side++) {
        uint64_t key =
            (uint64_t)(uint32_t)blend.frames[side] << 32 | (uint32_t)(frame / REMEMBERED_FRAMES);
        CacheRecipe recipe = {key, create_keyframe, destroy_keyframe,
                              &(KeyframeJob){light, blend.frames[side]}};
        mixture->keyframes[side] =
            side && blend.share == 0 ? NULL : cache_hold(light->context->keyframes, &recipe);
    }
    cache_release(light->context->keyframes, before[0]);
    cache_release(light->context->keyframes, before[1]);
    mixture->share = blend.share;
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
        own->traced =
            cache_hold(context->traced, &(CacheRecipe){0, create_pieces, destroy_pieces, context});
        own->scenery = light->plan ? light->plan->scenery : NULL;
        own->nodes = memo_create(sizeof(KeptNode), EXPECTED_NODES, light_node_fill, own);
        own->readings = memo_create(sizeof(Harmonics), EXPECTED_NODES / 8, probe_reading_fill, own);
    }
    hold_keyframes(light, frame, blend);
    layers_tint(&own->film->look, film_time(own->film, frame), own->mixture.tints);
    Sampling sampling = sampling_of(&context->options);
    int side = context->options.width < context->options.height ? context->options.width
                                                                : context->options.height;
    own->cell_angle =
        (float)fmax(pass_pixels(context, side) / sampling.cells, sampling.least_pixels) *
        scene->pixel_size;
    own->pose = pose;
    own->eye = scene->eye;
    Digest digest = {0};
    digest_bytes(&digest, (int[]){blend.frames[0], blend.frames[1], frame / REMEMBERED_FRAMES},
                 3 * sizeof(int));
    digest_double(&digest, blend.share);
    digest_bytes(&digest, own->mixture.tints, sizeof own->mixture.tints);
    Fingerprint mixture = digest_finish(&digest);
    memo_expire(own->nodes, fingerprint_equal(mixture, light->mixture) ? EXPECTED_NODES : 0);
    light->mixture = mixture;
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
        Pose *pose = NULL;
        for (int i = film->set_count; i < film->piece_count; i++)
            if (!light->plan || light->plan->scenery[i]) {
                pose = pose ? pose : pose_create_at(film, time);
                digest_transforms(&digest, &pose->pieces[i], 1);
                digest_int(&digest, pose->hidden[i] ? ~i : i);
            }
        pose_destroy(pose);
    }
    return digest_finish(&digest);
}
