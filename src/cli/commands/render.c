#include "cli/support/command.h"
#include "cli/support/frame_files.h"
#include "cli/support/meter.h"
#include "cli/support/publish.h"
#include "cli/support/times.h"
#include "core/base/pending.h"
#include "review/sheets/burn_in.h"

static bool is_share(const Studio *studio) {
    return options_have(&studio->options, OPTION_CHUNK);
}

static bool has_cards(const Studio *studio) {
    return !options_have(&studio->options, OPTION_NO_CARDS | OPTIONS_RANGE);
}

static void print_json(const Studio *studio, const Handover *handover) {
    Json json = handover_begin_json(handover);
    if (is_share(studio)) {
        json_int(&json, "share", studio->options.share);
        json_int(&json, "shares", studio->options.share_count);
    }
    json_int(&json, "chunks_drawn", handover->tally.chunks_drawn);
    json_int(&json, "chunks_reused", handover->tally.chunks_reused);
    if (!is_share(studio))
        json_bool(&json, "sound_reused", handover->tally.sound_reused);
    json_int(&json, "threads", pool_size(studio->pool));
    json_string(&json, "kernels", stage_kernel_name(studio->stage));
    json_fixed(&json, "elapsed", handover->seconds, 3);
    json_end(&json);
}

static void print_summary(const Studio *studio, const Handover *handover) {
    const Tally *tally = &handover->tally;
    const Plan *plan = handover->plan;
    studio_note(studio, "Drew %d chunk%s and reused %d%s", tally->chunks_drawn,
                plural(tally->chunks_drawn), tally->chunks_reused,
                tally->sound_reused ? ", and the sound" : "");
    if (is_share(studio))
        studio_note(studio, "Wrote %s: share %d of %d, with %d of the %d chunk%s at %dx%d",
                    handover->path, studio->options.share, studio->options.share_count,
                    tally->chunks_drawn + tally->chunks_reused, plan->chunk_count,
                    plural(plan->chunk_count), plan->format.width, plan->format.height);
    else
        handover_note_mp4(handover, studio);
    int threads = pool_size(studio->pool), cores = pool_core_count();
    studio_note(studio, "Took %.1f s on %d thread%s (%d core%s) with %s kernels", handover->seconds,
                threads, plural(threads), cores, plural(cores), stage_kernel_name(studio->stage));
}

static bool render(const Studio *studio, Plan *plan, Handover *handover, Error *error) {
    const Options *options = &studio->options;
    Portion portion =
        is_share(studio) ? (Portion){options->share, options->share_count} : PORTION_WHOLE;
    handover_open_cache(handover, studio);
    Meter *meter = meter_start(options, "Rendering", plan_claim(plan, portion, handover->store));
    bool rendered;
    if (is_share(studio))
        rendered = share_render(&(ShareOrder){plan, portion, has_cards(studio), handover->path,
                                              handover->store, meter_progress(meter)},
                                &handover->tally, error);
    else
        rendered = reel_render(&(ReelOrder){plan, handover->captions, handover->path,
                                            handover->store, .progress = meter_progress(meter)},
                               &handover->tally, error);
    handover->seconds += meter_finish(meter);
    handover_close_cache(handover, studio);
    return rendered;
}

static bool make_plan(Studio *studio, Plan *plan, Error *error) {
    FrameRange range;
    return times_range(studio, &range, error) && studio_set_stage(studio, error) &&
           plan_make(plan, studio->film, studio->stage,
                     has_cards(studio) ? range_with_cards(studio->film) : range,
                     options_have(&studio->options, OPTION_SCALAR), error);
}

static Status run(Studio *studio, Error *error) {
    const Options *options = &studio->options;
    if (frame_files_wanted(options))
        return frame_files_render(studio, error) ? STATUS_DONE : STATUS_ERROR;
    if (options->pass != PASS_COLOR) {
        error_set(error, "an MP4 holds only the color pass: write this one as numbered frames, "
                         "with -o frames/####.png");
        return STATUS_ERROR;
    }
    handover_return_large_blocks();
    Plan plan = {0};
    Handover handover = {.plan = &plan, .path = studio_output(studio, "out/film.mp4")};
    if (!outfile_check(handover.path, error))
        return STATUS_ERROR;
    pending_hold();
    Meter *stopwatch = meter_start(options, "Planning", 0);
    bool planned = make_plan(studio, &plan, error);
    Burner burner = {studio->film, &studio->project->score};
    if (planned)
        plan_stamp(&plan, burn_stamp(&burner, options->layers));
    handover.seconds = meter_finish(stopwatch);
    bool done = planned &&
                (is_share(studio) || handover_prepare_captions(&handover, studio, error)) &&
                render(studio, &plan, &handover, error) && handover_publish(&handover, error);
    if (done && options_have(options, OPTION_JSON))
        print_json(studio, &handover);
    else if (done)
        print_summary(studio, &handover);
    plan_release(&plan);
    return done ? STATUS_DONE : STATUS_ERROR;
}

const Command render_command = {
    .name = "render",
    .synopsis = "[FILM] [-o F.mp4 | -o DIR/####.png]",
    .summary = "render the film to an MP4 file, or to numbered pictures",
    .details = "Renders the film to an MP4 file of H.264 and AAC: by default out/film.mp4 in the\n"
               "film's folder. An earlier file is replaced only when the new one is whole.\n"
               "The film's title and end cards are included, but not in a range.\n"
               "Its beats become chapters. Its lines become a subtitle track, and F.vtt.\n"
               "What an earlier render left in out/cache, and no edit has changed, is reused.\n"
               "With --chunk K/N -o F it makes one share of the picture, for `dowel join`.\n"
               "With -o frames/####.png or -o frames/%04d.png it writes a picture of any --pass\n"
               "for each frame, numbered from the scene's frame 0, with no cards or sound.\n",
    .example = "dowel render --from 1 --to 60f -o part.mp4",
    .options = OPTION_OUTPUT | OPTIONS_RANGE | OPTIONS_PICTURE | OPTIONS_MACHINE | OPTION_NO_CARDS |
               OPTIONS_CACHE | OPTION_CHUNK | OPTION_OVERLAY | OPTION_PASS | OPTION_JSON,
    .run = run,
};
