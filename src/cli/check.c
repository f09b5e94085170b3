#include "author/bake.h"
#include "cli/command.h"
#include "pose/touchdown.h"
#include "sound/voice.h"

static void check_lines(const Audio *audio, Report *report) {
    for (int i = 0; i < audio->line_count; i++) {
        Error error;
        Speech *speech = voice_prepare(&audio->lines[i], &error);
        if (speech)
            speech_destroy(speech);
        else
            report_error(report, audio->lines[i].origin, "%s", error.message);
    }
}

static void print_json(const Report *report) {
    Json json = json_writer(stdout, 0);
    json_object(&json, NULL);
    json_bool(&json, "ok", !report->error_count);
    json_int(&json, "mistakes", report->error_count);
    json_int(&json, "warnings", report->warning_count);
    json_array(&json, "findings");
    for (int i = 0; i < report->count; i++) {
        const Finding *finding = &report->findings[i];
        json_object(&json, NULL);
        json_string(&json, "kind", finding->severity == SEVERITY_ERROR ? "mistake" : "warning");
        json_string(&json, "file", finding->origin.file);
        json_int(&json, "line", finding->origin.line);
        json_int(&json, "column", finding->origin.column);
        json_string(&json, "message", finding->message);
        json_end(&json);
    }
    json_end(&json);
    json_end(&json);
}

static Status run(Studio *studio, Error *error) {
    (void)error;
    Report report = {0};
    if (studio_load(studio, &report)) {
        bake_check(studio->project, studio_film_path(studio), &report);
        check_lines(&studio->film->audio, &report);
        touchdowns_check(studio->film, &report);
    }
    studio_print_report(studio, &report);
    int mistakes = report.error_count, warnings = report.warning_count;
    if (options_have(&studio->options, OPTION_JSON))
        print_json(&report);
    else
        printf("%d mistake%s, %d warning%s\n", mistakes, plural(mistakes), warnings,
               plural(warnings));
    report_release(&report);
    return mistakes ? STATUS_ERROR : STATUS_DONE;
}

const Command check_command = {
    .name = "check",
    .synopsis = "[FILM]",
    .summary = "report every mistake in the film, and render nothing",
    .details = "Reads the film, tries each of its lines in the voice, and reports every mistake\n"
               "and warning as file:line:column. The exit status is 2 when there is a mistake.\n",
    .example = "dowel check",
    .operand = OPERAND_FILM_UNLOADED,
    .options = OPTION_JSON,
    .run = run,
};
