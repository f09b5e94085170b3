#include "cli/support/command.h"
#include "cli/support/console.h"
#include "cli/support/output.h"
#include "cli/support/session.h"
#include "core/base/machine.h"
#include "core/base/pending.h"
#include "review/sheets/sheets.h"

static bool is_share(const Session *session) {
    return options_have(&session->options, OPTION_CHUNK);
}

static bool has_cards(const Session *session) {
    return !options_have(&session->options, OPTION_NO_CARDS | OPTIONS_RANGE | OPTION_SHOT);
}

static void print_json(const Session *session, const Publication *publication,
                       const ShotChoice *choice) {
    Json json = publish_begin_json(publication);
    shot_add_json(&json, choice);
    if (is_share(session)) {
        json_int(&json, "share", session->options.share);
        json_int(&json, "shares", session->options.share_count);
    }
    json_int(&json, "chunks_drawn", publication->tally.chunks_drawn);
    json_int(&json, "chunks_reused", publication->tally.chunks_reused);
    if (!is_share(session))
        json_bool(&json, "sound_reused", publication->tally.sound.reused);
    json_int(&json, "threads", pool_size(session->pool));
    json_string(&json, "kernels", context_kernel_name(session->context));
    json_fixed(&json, "elapsed", publication->seconds, 3);
    json_end(&json);
}

static void print_summary(const Session *session, const Publication *publication) {
    const EncodeTally *tally = &publication->tally;
    const Plan *plan = publication->plan;
    session_note(session, "Drew %d chunk%s and reused %d%s", tally->chunks_drawn,
                 plural(tally->chunks_drawn), tally->chunks_reused,
                 tally->sound.reused ? ", and the sound" : "");
    if (is_share(session))
        session_note(session, "Wrote %s: share %d of %d, with %d of the %d chunk%s at %dx%d",
                     publication->path, session->options.share, session->options.share_count,
                     tally->chunks_drawn + tally->chunks_reused, plan->chunk_count,
                     plural(plan->chunk_count), plan->format.width, plan->format.height);
    else
        publish_note_movie(publication, session);
    int threads = pool_size(session->pool), cores = machine_core_count();
    session_note(session, "Took %.1f s on %d thread%s (%d core%s) with %s kernels",
                 publication->seconds, threads, plural(threads), cores, plural(cores),
                 context_kernel_name(session->context));
}

static bool render(const Session *session, Plan *plan, Publication *publication, Error *error) {
    const Options *options = &session->options;
    Portion portion =
        is_share(session) ? (Portion){options->share, options->share_count} : PORTION_WHOLE;
    publish_open_cache(publication, session);
    Meter *meter = meter_start(options, "Rendering", plan_claim(plan, portion, publication->cache));
    bool rendered;
    if (is_share(session))
        rendered = share_render(&(ShareJob){plan, portion, has_cards(session), publication->path,
                                            publication->cache, meter_progress(meter)},
                                &publication->tally, error);
    else
        rendered = sequence_render(
            &(SequenceJob){plan, publication->captions, publication->path, publication->cache,
                           .progress = meter_progress(meter), .loudness = options->loudness},
            &publication->tally, error);
    publication->seconds += meter_finish(meter);
    publish_close_cache(publication, session);
    return rendered;
}

static bool make_plan(Session *session, Plan *plan, FrameRange range, MovieKind kind,
                      Error *error) {
    if (has_cards(session) || options_have(&session->options, OPTION_CARDS))
        range = range_add_cards(session->film, range);
    return session_start_renderer(session, error) &&
           plan_make(plan, session->film, session->context, range, kind,
                     options_have(&session->options, OPTION_SCALAR), error);
}

// The small MP4 has a name of its own, so that it does not replace the other.
static const char *usual_path(Arena *arena, const ShotChoice *choice, MovieKind kind) {
    return arena_format(arena, "out/%s%s.%s", choice->shot ? shot_file_name(arena, choice) : "film",
                        kind == MOVIE_WEB ? "-web" : "", MOVIE_FORMATS[kind].ending);
}

static Status run(Session *session, Error *error) {
    const Options *options = &session->options;
    ShotChoice choice;
    if (!shot_choose(session, &choice, error))
        return STATUS_ERROR;
    shot_note(session, &choice);
    if (frame_files_wanted(options))
        return frame_files_render(session, choice.range, error) ? STATUS_DONE : STATUS_ERROR;
    MovieKind kind = MOVIE_MP4;
    if (!ending_choose_movie(options, &kind, error))
        return STATUS_ERROR;
    publish_return_large_blocks();
    Plan plan = {0};
    const char *usual = usual_path(session->arena, &choice, kind);
    Publication publication = {.plan = &plan, .path = session_output(session, usual)};
    if (!outfile_check(publication.path, error))
        return STATUS_ERROR;
    pending_hold();
    Meter *stopwatch = meter_start(options, "Planning", 0);
    bool planned = make_plan(session, &plan, choice.range, kind, error);
    Burner burner = {session->film, &session->project->score};
    if (planned)
        plan_set_overlay(&plan, burn_overlay(&burner, options->layers));
    publication.seconds = meter_finish(stopwatch);
    bool done = planned &&
                (is_share(session) || publish_prepare_captions(&publication, session, error)) &&
                render(session, &plan, &publication, error) && publish_files(&publication, error);
    if (done && options_have(options, OPTION_JSON))
        print_json(session, &publication, &choice);
    else if (done)
        print_summary(session, &publication);
    plan_release(&plan);
    return done ? STATUS_DONE : STATUS_ERROR;
}

const Command render_command = {
    .name = "render",
    .synopsis = "[FILM] [-o F.mp4|.mov|.mkv|.webm|.gif | -o DIR/####.png]",
    .summary = "render the film to a movie file, or to numbered pictures",
    .details = "Renders the film, by default to out/film.mp4 in the film's folder. The ending\n"
               "chooses the format: .mp4 is H.264 and AAC, .mov is ProRes with 24-bit sound,\n"
               ".mkv is lossless, .webm is VP9 and Opus, and .gif has no sound. --format web\n"
               "makes a small MP4. An earlier file is replaced only when the new one is whole.\n"
               "The film's title and end cards are included, but not in a range.\n"
               "Its beats become chapters. Its lines become a subtitle track, and F.vtt.\n"
               "What an earlier render left in out/cache, and no edit has changed, is reused.\n"
               "With --shot NAME it writes that shot alone, to out/shot-NUMBER-NAME.mp4, and\n"
               "--handles adds what the shot's own camera sees before and after its cuts.\n"
               "With --chunk K/N -o F it makes one share of the picture, for `dowel join`.\n"
               "With -o frames/####.png or -o frames/%04d.png it writes a picture of any --pass\n"
               "for each frame, numbered from the scene's frame 0, or with --cards from the\n"
               "title card's. --bits 16 makes them 16-bit.\n",
    .example = "dowel render --from 1 --to 60f -o part.mp4",
    .options = OPTION_OUTPUT | OPTIONS_RANGE | OPTIONS_PICTURE | OPTIONS_MACHINE | OPTIONS_CARDS |
               OPTION_FORMAT | OPTION_BITS | OPTION_LOUDNESS | OPTIONS_CACHE | OPTION_CHUNK |
               OPTION_OVERLAY | OPTION_PASS | OPTION_JSON | OPTION_SHOT | OPTION_HANDLES |
               OPTION_WATCH,
    .endings = MOVIE_ENDINGS " " PICTURE_ENDINGS,
    .run = run,
};
