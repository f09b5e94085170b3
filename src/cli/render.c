#include "cli/command.h"
#include "cli/meter.h"
#include "cli/times.h"
#include "media/webvtt.h"
#include "reel/reel.h"

// In both reports, `webvtt` is NULL when none was written.
static void print_json(const ReelOrder *order, const char *webvtt, double seconds) {
    RenderOptions options = stage_options(order->stage);
    int frames = order->range.end - order->range.first;
    Json json = json_writer(stdout, 0);
    json_object(&json, NULL);
    json_array(&json, "wrote");
    json_string(&json, NULL, order->path);
    if (webvtt)
        json_string(&json, NULL, webvtt);
    json_end(&json);
    json_int(&json, "frames", frames);
    if (order->range.first < 0)
        json_int(&json, "title_frames", -order->range.first);
    if (order->range.end > order->film->frame_count)
        json_int(&json, "end_frames", order->range.end - order->film->frame_count);
    json_int(&json, "width", options.width);
    json_int(&json, "height", options.height);
    json_double(&json, "duration", film_time(order->film, frames));
    json_int(&json, "threads", pool_size(options.pool));
    json_string(&json, "kernels", stage_kernel_name(order->stage));
    json_fixed(&json, "elapsed", seconds, 3);
    json_end(&json);
}

static void print_summary(const Studio *studio, const ReelOrder *order, const char *webvtt,
                          double seconds) {
    RenderOptions options = stage_options(order->stage);
    int frames = order->range.end - order->range.first, threads = pool_size(options.pool);
    int subtitles = order->captions.subtitle_count;
    if (webvtt)
        studio_note(studio, "Wrote %s: %d subtitle%s", webvtt, subtitles, plural(subtitles));
    studio_note(studio, "Wrote %s: %d frame%s at %dx%d, %.2f s with sound", order->path, frames,
                plural(frames), options.width, options.height, film_time(order->film, frames));
    int cores = pool_core_count();
    studio_note(studio, "Took %.1f s on %d thread%s (%d core%s) with %s kernels", seconds, threads,
                plural(threads), cores, plural(cores), stage_kernel_name(order->stage));
}

static bool make_captions(const Studio *studio, ReelOrder *order, Error *error) {
    const Score *score = &studio->project->score;
    Chapter *beats = ARENA_NEW(studio->arena, Chapter, score->count);
    for (int i = 0; i < score->count; i++)
        beats[i] = (Chapter){score->beats[i].time, score->beats[i].name};
    return captions_make(&order->captions, studio->arena, order->film, order->range, beats,
                         score->count, error);
}

static Status run(Studio *studio, Error *error) {
    ReelOrder order = {.film = studio->film,
                       .path = studio_output(studio, "out/film.mp4"),
                       .scalar = options_have(&studio->options, OPTION_SCALAR)};
    if (!times_range(studio, &order.range, error) || !studio_set_stage(studio, error))
        return STATUS_ERROR;
    if (!options_have(&studio->options, OPTION_NO_CARDS | OPTIONS_RANGE))
        order.range = range_with_cards(studio->film);
    const char *webvtt = webvtt_path(studio->arena, order.path);
    if (!make_captions(studio, &order, error) ||
        (webvtt && !webvtt_check(webvtt, &order.captions, error)))
        return STATUS_ERROR;
    Meter *meter = meter_start(&studio->options, "Rendering", order.range.end - order.range.first);
    order.stage = studio->stage;
    order.progress = meter_progress(meter);
    bool rendered = reel_render(&order, error);
    double seconds = meter_finish(meter);
    if (!rendered || (webvtt && !webvtt_update(webvtt, &order.captions, error)))
        return STATUS_ERROR;
    const char *written = order.captions.subtitle_count ? webvtt : NULL;
    if (options_have(&studio->options, OPTION_JSON))
        print_json(&order, written, seconds);
    else
        print_summary(studio, &order, written, seconds);
    return STATUS_DONE;
}

const Command render_command = {
    .name = "render",
    .synopsis = "[FILM] [-o F.mp4]",
    .summary = "render the film, with its sound, to an MP4 file",
    .details = "Renders the film to an MP4 file of H.264 and AAC: by default out/film.mp4 in the\n"
               "film's folder. An earlier file is replaced only when the new one is whole.\n"
               "The film's title and end cards are included, but not in a range.\n"
               "Its beats become chapters. Its lines become a subtitle track, and F.vtt.\n",
    .example = "dowel render examples/crane --from 1 --to 60f -o swing.mp4",
    .options = OPTION_OUTPUT | OPTIONS_RANGE | OPTIONS_PICTURE | OPTIONS_MACHINE | OPTION_NO_CARDS |
               OPTION_NO_CACHE | OPTION_JSON,
    .run = run,
};
