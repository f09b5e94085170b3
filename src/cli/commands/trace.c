#include "cli/support/command.h"
#include "cli/support/folder.h"
#include "cli/support/verdict.h"
#include "measure/timing/timing_json.h"

enum { TRACE, TIMING, FILE_COUNT };
static const char *const FILES[FILE_COUNT] = {"trace.json", "timing.json"};

static Status run(Studio *studio, Error *error) {
    Folder folder;
    if (!studio_set_stage(studio, error) ||
        !folder_open(&folder, studio, "out", FILES, FILE_COUNT, error))
        return STATUS_ERROR;
    Trace *trace = verdict_trace(studio);
    Timing timing = timing_judge(studio->arena, trace, &studio->project->score);
    trace_write_json(folder_stream(&folder, TRACE), trace);
    timing_write_json(folder_stream(&folder, TIMING), &timing);
    trace_destroy(trace);
    if (!folder_commit(&folder, error))
        return STATUS_ERROR;
    if (options_have(&studio->options, OPTION_JSON))
        timing_write_json(stdout, &timing);
    else
        verdict_print_timing(studio->film, &timing);
    studio_note(studio, "Wrote %s and %s to %s", FILES[TRACE], FILES[TIMING], folder.path);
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
        "much. The exit status is 1 when a beat or an invariant fails.\n",
    .example = "dowel trace -o timing",
    .options = OPTION_OUTPUT | OPTION_SCORE | OPTIONS_PICTURE | OPTIONS_MACHINE | OPTION_NO_CACHE |
               OPTION_JSON | OPTION_WATCH,
    .run = run,
};
