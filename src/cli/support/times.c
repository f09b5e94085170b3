#include "cli/support/session.h"

#include "load/fields/reader.h"

static bool refuse_unknown(const Session *session, const char *option, const char *text,
                           Error *error) {
    const Score *score = &session->project->score;
    Names beats = {0};
    for (int i = 0; i < score->count; i++)
        names_add(&beats, session->arena, score->beats[i].name);
    const char *hint = score->count ? arena_format(session->arena, "the nearest beat is \"%s\"",
                                                   names_nearest(&beats, text))
                                    : "this film has no beats";
    return error_set(error, "%s %s is not seconds (7.46), a frame (179f) or a beat's name; %s",
                     option, text, hint);
}

// Leaves `frame` alone when `text` is NULL.
static bool read_frame(const Session *session, const char *option, const char *text, int latest,
                       int *frame, Error *error) {
    if (!text)
        return true;
    const Film *film = session->film;
    const Beat *beat = score_find(&session->project->score, text);
    double seconds = beat ? beat->time : 0;
    if (!beat && !time_parse(text, film->rate, &seconds))
        return refuse_unknown(session, option, text, error);
    *frame = film_frame(film, seconds);
    if (*frame >= 0 && *frame <= latest)
        return true;
    return error_set(error, "%s %s is outside the film: it may be from 0 to %df (%.3f s)", option,
                     text, latest, film_time(film, latest));
}

bool times_range(const Session *session, FrameRange *range, Error *error) {
    const Options *options = &session->options;
    int count = session->film->frame_count;
    *range = (FrameRange){0, count};
    if (!read_frame(session, "--at", options->at, count - 1, &range->first, error) ||
        !read_frame(session, "--from", options->from, count - 1, &range->first, error) ||
        !read_frame(session, "--to", options->to, count, &range->end, error))
        return false;
    if (options->at)
        range->end = range->first + 1;
    if (range->first < range->end)
        return true;
    return error_set(error, "the range has no frames: --to (%df) must come after --from (%df)",
                     range->end, range->first);
}
