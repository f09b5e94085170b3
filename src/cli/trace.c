#include "base/outfile.h"
#include "cli/command.h"
#include "cli/meter.h"
#include "cli/verdict.h"
#include "proof/timing_json.h"

static Status trace_into(Studio *studio, Outfile *files[2]) {
    Meter *meter = meter_start(&studio->options, "Tracing", studio->film->frame_count);
    Trace *trace = trace_create(studio->film, studio->stage, meter_progress(meter));
    meter_finish(meter);
    Timing timing = timing_judge(studio->arena, trace, &studio->project->score);
    trace_write_json(outfile_stream(files[0]), trace);
    timing_write_json(outfile_stream(files[1]), &timing);
    if (options_have(&studio->options, OPTION_JSON))
        timing_write_json(stdout, &timing);
    else
        verdict_print_timing(studio->film, &timing);
    trace_destroy(trace);
    return timing.ok ? STATUS_DONE : STATUS_FAILS_CHECK;
}

static Status run(Studio *studio, Error *error) {
    const char *folder = studio_output(studio, "out");
    const char *paths[2] = {arena_format(studio->arena, "%s/trace.json", folder),
                            arena_format(studio->arena, "%s/timing.json", folder)};
    Outfile *files[2] = {outfile_open(paths[0], error), NULL};
    if (!files[0] || !(files[1] = outfile_open(paths[1], error)) ||
        !studio_set_stage(studio, error)) {
        outfile_discard(files[0]);
        outfile_discard(files[1]);
        return STATUS_ERROR;
    }
    Status status = trace_into(studio, files);
    if (!outfile_commit(files[0], error)) {
        outfile_discard(files[1]);
        return STATUS_ERROR;
    }
    if (!outfile_commit(files[1], error))
        return STATUS_ERROR;
    studio_note(studio, "Wrote %s and %s", paths[0], paths[1]);
    return status;
}

const Command trace_command = {
    .name = "trace",
    .synopsis = "[FILM] [--score FILE] [-o DIR]",
    .summary = "measure when each beat happens, and judge it against the score",
    .details =
        "Draws the id pass of every frame, reads the film's signals from it, and finds each\n"
        "beat's onset by its rule under `measures`. Writes trace.json and timing.json, to\n"
        "out/ by default. The exit status is 1 when a beat or an invariant fails.\n",
    .example = "dowel trace --score slower.yaml",
    .options = OPTION_OUTPUT | OPTION_SCORE | OPTIONS_PICTURE | OPTIONS_MACHINE | OPTION_NO_CACHE |
               OPTION_JSON,
    .run = run,
};
