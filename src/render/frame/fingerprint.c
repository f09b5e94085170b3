#include "render/frame/fingerprint.h"

#include "film/model/digest.h"
#include "render/context/look_digest.h"
#include "render/context/passes.h"
#include "render/context/take_plan.h"
#include "render/gi/irradiance_probes.h"

// The kernels, the threads and reuse between frames never change a pixel.
static void digest_stage(Digest *digest, const Stage *stage) {
    const Film *film = stage->film;
    const RenderOptions *options = &stage->options;
    const CameraBody *body = &film->camera;
    EVERY_FIELD(RenderOptions, options->width, options->height, options->quality, options->scalar,
                options->narrow, options->fresh, options->pool);
    // The shutter decides only the times of the passes.
    EVERY_FIELD(CameraBody, body->shutter, body->bloom, body->vignette);
    const double values[] = {options->width,   options->height,
                             options->quality, options->quality == QUALITY_DRAFT ? 0 : body->bloom,
                             body->vignette,   film->piece_count,
                             film->set_count,  film->actor_count};
    digest_bytes(digest, values, sizeof values);
    for (int i = 0; i < film->piece_count; i++)
        digest_piece(digest, film, i);
}

static void digest_take(Digest *digest, const Film *film, const TakePlan *plan) {
    EVERY_FIELD(TakePlan, plan->first_frame, plan->end_frame, plan->tolerances, plan->focus,
                plan->pixel_size);
    digest_bytes(digest, plan->tolerances, (size_t)film->piece_count * sizeof *plan->tolerances);
    digest_vec(digest, plan->focus);
    digest_double(digest, plan->pixel_size);
}

static void digest_pass(Digest *digest, const Stage *stage, const Pass *pass, Pose *pose) {
    const Film *film = stage->film;
    Camera camera = pass_pose(pass, stage, pose);
    digest_camera(digest, &camera);
    digest_transforms(digest, pose->pieces + film->set_count, film->piece_count - film->set_count);
    digest_lights(digest, &film->look, pass->time);
}

// Only `final` is defocused in the darkroom. The lens of `master` is in its passes' cameras.
static void digest_lens(Digest *digest, const Stage *stage, int frame) {
    const Film *film = stage->film;
    Lens lens = lens_of_shot(&film->shots[film_shot(film, frame)], film_time(film, frame));
    EVERY_FIELD(Lens, lens.aperture, lens.focus, lens.gain);
    bool defocused = stage->options.quality == QUALITY_FINAL && lens.aperture > 0;
    const double values[] = {lens.gain, defocused ? lens.aperture : 0, defocused ? lens.focus : 0};
    digest_bytes(digest, values, sizeof values);
}

Fingerprint stage_fingerprint(Stage *stage, int first_frame, int end_frame) {
    Digest digest = {0};
    digest_int(&digest, first_frame);
    digest_int(&digest, end_frame);
    digest_stage(&digest, stage);
    Pose *pose = pose_create(stage->film);
    Bounce *bounce = stage->options.quality == QUALITY_DRAFT ? NULL : bounce_create(stage);
    const TakePlan *plan = NULL;
    for (int frame = first_frame; frame < end_frame; frame++) {
        bool new_take = !plan || frame >= plan->end_frame;
        digest_int(&digest, new_take);
        if (new_take) {
            cache_release(stage->plans, plan);
            plan = take_plan_hold(stage, frame);
            digest_take(&digest, stage->film, plan);
        }
        for (int index = 0; index < pass_count(stage); index++) {
            Pass pass = pass_make(stage, frame, index);
            digest_pass(&digest, stage, &pass, pose);
            if (bounce)
                digest_fingerprint(&digest, bounce_fingerprint(bounce, pass.time));
        }
        digest_lens(&digest, stage, frame);
    }
    cache_release(stage->plans, plan);
    bounce_destroy(bounce);
    pose_destroy(pose);
    return digest_finish(&digest);
}

Fingerprint card_fingerprint(const Card *card, int width, int height) {
    EVERY_FIELD(Card, card->frame_count, card->fade_in, card->fade_out, card->heading, card->lines,
                card->rule, card->background, card->heading_color, card->line_color);
    Digest digest = {0};
    const double values[] = {width,         height,         card->frame_count,
                             card->fade_in, card->fade_out, card->rule};
    digest_bytes(&digest, values, sizeof values);
    digest_text(&digest, card->heading);
    digest_text(&digest, card->lines);
    digest_color(&digest, card->background);
    digest_color(&digest, card->heading_color);
    digest_color(&digest, card->line_color);
    return digest_finish(&digest);
}
