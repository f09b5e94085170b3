#include "cli/support/times.h"

#include "load/fields/reader.h"

static bool refuse_unknown(const Studio *studio, const char *option, const char *text,
                           Error *error) {
    const Score *score = &studio->project->score;
    Names beats = {0};
    for (int i = 0; i < score->count; i++)
        names_add(&beats, studio->arena, score->beats[i].name);
    const char *hint = score->count ? arena_format(studio->arena, "the nearest beat is \"%s\"",
                                                   names_nearest(&beats, text))
                                    : "this film has no beats";
    return error_set(error, "%s %s is not seconds (7.46), a frame (179f) or a beat's name; %s",
                     option, text, hint);
}

// Leaves `frame` alone when `text` is NULL.
static bool read_frame(const Studio *studio, const char *option, const char *text, int latest,
                       int *frame, Error *error) {
    if (!text)
        return true;
    const Film *film = studio->film;
    const Beat *beat = score_find(&studio->project->score, text);
    double seconds = beat ? beat->time : 0;
    if (!beat && !time_parse(text, film->rate, &seconds))
        return refuse_unknown(studio, option, text, error);
    *frame = film_frame(film, seconds);
    if (*frame >= 0 && *frame <= latest)
        return true;
    return error_set(error, "%s %s is outside the film: it may be from 0 to %df (%.3f s)", option,
                     text, latest, film_time(film, latest));
}

bool times_range(const Studio *studio, FrameRange *range, Error *error) {
    const Options *options = &studio->options;
    int count = studio->film->frame_count;
    *range = (FrameRange){0, count};
    if (!read_frame(studio, "--at", options->at, count - 1, &range->first, error) ||
        !read_frame(studio, "--from", options->from, count - 1, &range->first, error) ||
        !read_frame(studio, "--to", options->to, count, &range->end, error))
        return false;
    if (options->at)
        range->end = range->first + 1;
    if (range->first < range->end)
        return true;
    return error_set(error, "the range has no frames: --to (%df) must come after --from (%df)",
                     range->end, range->first);
}
