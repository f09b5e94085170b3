#include "author/lint/warnings.h"
#include "cli/support/command.h"
#include "cli/support/session.h"
#include "film/pose/contact.h"

// A film with mistakes gets no warnings of the whole, since most would follow from those.
static bool check_film(Session *session, Report *report, Error *error) {
    Project *project = session->project = project_load_fresh(
        session_film_path(session), bake_cache_of(session), SEVERITY_ERROR, report);
    if (!project)
        return true;
    session->film = &project->film;
    if (session->options.score)
        project_load_score(project, session->options.score, report);
    bool sound = !report->error_count;
    check_lines(session->film, report);
    if (!sound)
        return true;
    if (!session_start_renderer(session, error))
        return false;
    touchdowns_check(session->film, report);
    warn_of_all(project, session->context, report);
    return true;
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

static Status run(Session *session, Error *error) {
    Report report = {0};
    if (!check_film(session, &report, error)) {
        report_release(&report);
        return STATUS_ERROR;
    }
    session_print_report(session, &report);
    int mistakes = report.error_count, warnings = report.warning_count;
    if (options_have(&session->options, OPTION_JSON))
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
    .details = "Reports every mistake and warning as file:line:column, with what to write\n"
               "instead. It warns of a left on the right, of what is unused or never reached,\n"
               "of a jump in an angle, and of an actor that no shot sees. The exit status is 2\n"
               "when there is a mistake.\n",
    .example = "dowel check",
    .operand = OPERAND_FILM_UNLOADED,
    .options = OPTION_JSON | OPTION_SCORE,
    .run = run,
};
