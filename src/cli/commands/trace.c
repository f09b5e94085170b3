#include "cli/support/command.h"
#include "cli/support/console.h"
#include "cli/support/output.h"
#include "measure/timing/timing.h"

enum { TRACE, TIMING, FILE_COUNT };
static const char *const FILES[FILE_COUNT] = {"trace.json", "timing.json"};

static Status run(Session *session, Error *error) {
    Folder folder;
    if (!session_start_renderer(session, error) ||
        !folder_open(&folder, session, "out", FILES, FILE_COUNT, error))
        return STATUS_ERROR;
    Trace *trace = verdict_trace(session);
    Timing timing = timing_judge(session->arena, trace, &session->project->score);
    advice_complete(session, &timing);
    trace_write_json(folder_stream(&folder, TRACE), trace);
    timing_write_json(folder_stream(&folder, TIMING), &timing);
    trace_destroy(trace);
    if (!folder_commit(&folder, error))
        return STATUS_ERROR;
    if (options_have(&session->options, OPTION_JSON))
        timing_write_json(stdout, &timing);
    else
        verdict_print_timing(session->film, &timing);
    session_note(session, "Wrote %s and %s to %s", FILES[TRACE], FILES[TIMING], folder.path);
    return timing.ok ? STATUS_DONE : STATUS_FAILS_CHECK;
}

const Command trace_command = {
    .name = "trace",
    .synopsis = "[FILM] [--score FILE] [-o DIR]",
    .summary = "measure when each beat happens, and judge it against the score",
    .details =
        "Draws the id pass of every frame, reads the film's signals from it, and finds each\n"
        "beat's onset by its rule under `measures`. Writes trace.json and timing.json, to\n"
        "out/ by default. For a beat that misses, it names the keys to move, and by how\n"
        "much; for several, it gives the `dowel conform` command that mends them all.\n"
        "The exit status is 1 when a beat or an invariant fails.\n",
    .example = "dowel trace -o timing",
    .options = OPTION_OUTPUT | OPTION_SCORE | OPTIONS_PICTURE | OPTIONS_MACHINE | OPTION_NO_CACHE |
               OPTION_JSON | OPTION_WATCH,
    .run = run,
};
