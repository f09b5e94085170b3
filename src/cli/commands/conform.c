#include "cli/support/command.h"
#include "cli/support/console.h"
#include "cli/support/output.h"

static Trace *trace_with_meter(void *user, const Film *film, RenderContext *context) {
    return verdict_trace_film(user, film, context);
}

// A score file may give a time by one of the film's moments, and must mean the same afterwards.
static bool score_stays_put(const Session *session, const Project *retimed, Error *error) {
    Project again = *retimed;
    Report ignored = {0};
    bool is_read = project_load_score(&again, session->options.score, &ignored);
    report_release(&ignored);
    const Score *score = &session->project->score;
    for (int i = 0; is_read && i < score->count; i++) {
        const Beat *beat = &score->beats[i], *after = score_find(&again.score, beat->name);
        if (after && fabs(after->time - beat->time) > film_time(session->film, 0.51))
            return error_set(error,
                             "%s: the time of '%s' is given by a moment that has to move to land "
                             "it; give that time as %.7g",
                             session->options.score, beat->name, beat->time);
    }
    return true;
}

static void warn_of_unscored(const Score *score, const Project *retimed, Report *report) {
    for (const Beat *beat = score->beats; beat < score->beats + score->count; beat++) {
        if (score_find(&retimed->score, beat->name))
            continue;
        if (measures_find(&retimed->film.measures, beat->name) < 0)
            report_warning(report, beat->origin,
                           "the film has no beat or measure called '%s', so it is passed over",
                           beat->name);
        else
            report_warning(report, beat->origin,
                           "the film's own score has no such beat; to keep it, add `%s: {time: "
                           "%.7g}` under its `beats`",
                           beat->name, beat->time);
    }
}

static Status land(Session *session, const Original *original, Error *error) {
    const char *file = session->options.score;
    const Score *score = &session->project->score;
    if (!score->count) {
        error_set(error, "there is no beat to conform to; give the film a `score`, or use --score");
        return STATUS_ERROR;
    }
    if (!session_start_renderer(session, error))
        return STATUS_ERROR;
    Report report = {0};
    TraceRunner tracer = {context_options(session->context), trace_with_meter, &session->options};
    Conforming result = conform(session->arena, original, score, tracer, &report);
    if (result.outcome == CONFORM_LANDED)
        warn_of_unscored(score, result.draft.project, &report);
    if (result.outcome != CONFORM_REFUSED)
        session_print_report(session, &report);
    report_release(&report);
    Retiming retiming = {file ? arena_format(session->arena, "conform --score %s", file)
                              : "conform",
                         result.outcome == CONFORM_LANDED ? &result.draft : NULL,
                         result.map,
                         result.beats,
                         result.reasons,
                         result.beat_count,
                         result.reason_count};
    Status status = STATUS_ERROR;
    if (result.outcome == CONFORM_REFUSED) {
        retiming_print_refusal(session, &retiming);
        status = STATUS_FAILS_CHECK;
    } else if (result.outcome == CONFORM_FAILED) {
        error_set(error, "nothing was changed");
    } else if ((!file || score_stays_put(session, result.draft.project, error)) &&
               retiming_finish(session, &retiming, error)) {
        status = STATUS_DONE;
    }
    draft_release(&result.draft);
    return status;
}

static Status run(Session *session, Error *error) {
    Original original;
    Status status =
        retiming_open(session, &original) ? land(session, &original, error) : STATUS_ERROR;
    original_close(&original);
    return status;
}

const Command conform_command = {
    .name = "conform",
    .synopsis = "[FILM] [--score FILE] [--dry-run]",
    .summary = "retime the film until each measured beat lands on its score",
    .details = "Measures the beats, and rewrites the film's times so that each is within a frame\n"
               "of its score. Holds and slow passages take up the change. The times in --score\n"
               "first replace those of the same beats. When a beat cannot be landed, or a check\n"
               "of the proof would start to fail, it says why, changes nothing and exits with 1.\n"
               "`dowel undo` takes the change back.\n",
    .example = "dowel conform --dry-run",
    .operand = OPERAND_FILM_UNLOADED,
    .options = OPTION_SCORE | OPTION_DRY_RUN | OPTIONS_PICTURE | OPTIONS_MACHINE | OPTION_NO_CACHE |
               OPTION_JSON,
    .run = run,
};
