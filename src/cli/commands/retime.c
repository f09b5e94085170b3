#include "cli/support/command.h"
#include "cli/support/output.h"
#include "core/base/limits.h"

static bool read_map(Session *session, const Original *original, TimeMap *map, Error *error) {
    const Options *options = &session->options;
    const Film *film = session->film;
    double from = 0, by = 0, end = film_time(film, film->frame_count);
    if (!times_read(session, "--from", options->from, &from, error))
        return false;
    if (from < 0 || film_frame(film, from) > film->frame_count)
        return error_set(error, "--from %s is outside the film: it may be from 0 to %.3f s",
                         options->from, end);
    if (!length_parse(options->by, film->rate, &by) || fabs(by) > LIMIT_SECONDS)
        return error_set(error, "--by takes seconds (0.8) or frames (-12f), up to %d s, not \"%s\"",
                         LIMIT_SECONDS, options->by);
    return original_shift_from(session->arena, original, fmin(from, end), by, map) ||
           error_set(error, "--by %s leaves no time for what happens before %.3f s", options->by,
                     from);
}

static bool retime(Session *session, const Original *original, Error *error) {
    const Options *options = &session->options;
    RetimedFilm draft = {0};
    Retiming retiming = {
        arena_format(session->arena, "retime --from %s --by %s", options->from, options->by),
        .draft = &draft};
    if (!read_map(session, original, &retiming.map, error))
        return false;
    Report report = {0};
    DraftOutcome outcome = draft_make(&draft, original, retiming.map, NULL, &report);
    session_print_report(session, &report);
    report_release(&report);
    bool done = outcome == DRAFT_MADE ? retiming_finish(session, &retiming, error)
                : outcome == DRAFT_UNSOUND
                    ? error_set(error, "the retimed film would have these mistakes, so nothing was "
                                       "changed")
                    : error_set(error, "nothing was changed");
    draft_release(&draft);
    return done;
}

static Status run(Session *session, Error *error) {
    Original original;
    bool done = retiming_open(session, &original) && retime(session, &original, error);
    original_close(&original);
    return done ? STATUS_DONE : STATUS_ERROR;
}

const Command retime_command = {
    .name = "retime",
    .synopsis = "[FILM] --from T --by SECONDS [--dry-run]",
    .summary = "move all that happens from a time on, by rewriting the film's times",
    .details = "Moves every key, step, line, cut and beat from T on, and the film's end. With a\n"
               "negative --by, any times that would be overtaken are squeezed together. Only\n"
               "numbers are rewritten, each in the unit that it has, and all files change or\n"
               "none. `dowel undo` takes the change back.\n",
    .example = "dowel retime --from 2.4 --by 0.5",
    .operand = OPERAND_FILM_UNLOADED,
    .options = OPTION_DRY_RUN | OPTION_NO_CACHE | OPTION_JSON,
    .required = OPTION_FROM | OPTION_BY,
    .run = run,
};
