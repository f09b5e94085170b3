#include "render/frame/renderer.h"

#include "film/format/digest.h"
#include "render/ambient/soft_light.h"
#include "render/context/context.h"
#include "render/context/look_digest.h"
#include "render/post/post.h"

// The kernels, the threads and reuse between frames never change a pixel.
static void digest_context(Digest *digest, const RenderContext *context) {
    const Film *film = context->film;
    const RenderOptions *options = &context->options;
    EVERY_FIELD(RenderOptions, options->width, options->height, options->quality, options->scalar,
                options->narrow, options->fresh, options->full_rate, options->coarse_light,
                options->memory, options->caches, options->pool);
    const double values[] = {options->width,        options->height,    options->quality,
                             options->coarse_light, options->full_rate, film->piece_count,
                             film->set_count,       film->actor_count};
    digest_bytes(digest, values, sizeof values);
    digest_fields(digest, &FILM_CAMERA_FIELDS, &film->camera, USE_DRAWN, NAN);
    digest_int(digest, (int64_t)context->pieces_key);
    digest_bytes(digest, context->drawing_order, (size_t)film->piece_count * sizeof(int));
}

static void digest_take(Digest *digest, const Film *film, const TakePlan *plan) {
    EVERY_FIELD(TakePlan, plan->first_frame, plan->end_frame, plan->tolerances, plan->focus,
                plan->pixel_size, plan->key, plan->set_key);
    digest_bytes(digest, plan->tolerances, (size_t)film->piece_count * sizeof *plan->tolerances);
    digest_vec(digest, plan->focus);
    digest_double(digest, plan->pixel_size);
}

static void digest_pass(Digest *digest, const RenderContext *context, const Pass *pass,
                        Pose *pose) {
    const Film *film = context->film;
    Camera camera = pass_pose(pass, context, pose);
    digest_camera(digest, &camera);
    digest_transforms(digest, pose->pieces + film->set_count, film->piece_count - film->set_count);
    for (int i = film->set_count; i < film->piece_count; i++) {
        const uint64_t details[] = {(uint64_t)i, pose->hidden[i], pose->mark_hashes[i]};
        if (details[1] || details[2])
            digest_bytes(digest, details, sizeof details);
    }
    digest_lights(digest, &film->look, pose->time);
    digest_double(digest, lens_of_shot(&film->shots[pose->shot], pose->time).gain);
}

// Only `final` is defocused in post-processing. The lens of `master` is in its passes' cameras.
static void digest_lens(Digest *digest, const RenderContext *context, const Shot *shot, int frame) {
    double time = film_time(context->film, frame);
    digest_fields(digest, &LENS_FIELDS, shot, USE_DRAWN, time);
    digest_fields(digest, &SHOT_CAMERA_FIELDS, shot, USE_DRAWN, time);
    Lens lens = lens_of_shot(shot, time);
    EVERY_FIELD(Lens, lens.aperture, lens.focus, lens.gain);
    bool defocused = context->options.quality == QUALITY_FINAL && lens.aperture > 0;
    const double values[] = {lens.gain, defocused ? lens.aperture : 0, defocused ? lens.focus : 0};
    digest_bytes(digest, values, sizeof values);
}

// The outgoing shot has the same soft light as the incoming one.
static void digest_transition(Digest *digest, RenderContext *context, int frame, Pose *pose) {
    const Film *film = context->film;
    Transition transition = transition_at(film, frame);
    if (transition.share == 1)
        return;
    digest_text(digest, transition.dissolves ? "dissolve" : "fade");
    digest_double(digest, transition.share);
    if (!transition.dissolves)
        return;
    int before = film_shot(film, frame) - 1;
    const TakePlan *plan = take_plan_hold(context, film->shots[before].end_frame - 1);
    digest_take(digest, film, plan);
    cache_release(context->plans, plan);
    for (int index = 0; index < pass_count(context); index++) {
        Pass pass = pass_make(context, frame, index);
        pass.shot = before;
        digest_pass(digest, context, &pass, pose);
    }
    digest_lens(digest, context, &film->shots[before], frame);
}

Fingerprint context_fingerprint(RenderContext *context, int first_frame, int end_frame) {
    const Film *film = context->film;
    Digest digest = {0};
    digest_int(&digest, first_frame);
    digest_int(&digest, end_frame);
    digest_context(&digest, context);
    Pose *pose = pose_create(film);
    SoftLight *soft_light = soft_light_create(context);
    const TakePlan *plan = NULL;
    for (int frame = first_frame; frame < end_frame; frame++) {
        bool new_take = !plan || frame >= plan->end_frame;
        digest_int(&digest, new_take);
        if (new_take) {
            cache_release(context->plans, plan);
            plan = take_plan_hold(context, frame);
            digest_take(&digest, film, plan);
        }
        for (int index = 0; index < pass_count(context); index++) {
            Pass pass = pass_make(context, frame, index);
            digest_pass(&digest, context, &pass, pose);
        }
        digest_fingerprint(&digest, soft_light_fingerprint(soft_light, frame));
        digest_lens(&digest, context, &film->shots[film_shot(film, frame)], frame);
        digest_transition(&digest, context, frame, pose);
    }
    cache_release(context->plans, plan);
    soft_light_destroy(soft_light);
    pose_destroy(pose);
    return digest_finish(&digest);
}

uint64_t context_ids_key(RenderContext *context, const Pose *pose, int frame) {
    const Film *film = context->film;
    const TakePlan *plan = take_plan_hold(context, frame);
    Digest digest = {0};
    digest_int(&digest, (int64_t)plan->key);
    cache_release(context->plans, plan);
    Camera camera = context_camera(context, &pose->view);
    digest_camera(&digest, &camera);
    digest_transforms(&digest, pose->pieces + film->set_count, film->piece_count - film->set_count);
    digest_bytes(&digest, pose->hidden, (size_t)film->piece_count * sizeof *pose->hidden);
    return digest_finish(&digest).low;
}
