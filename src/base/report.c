#include "base/report.h"

#include <string.h>

static bool already_has(const Report *report, const Finding *finding) {
    for (int i = 0; i < report->count; i++) {
        const Finding *old = &report->findings[i];
        if (old->origin.line == finding->origin.line &&
            old->origin.column == finding->origin.column &&
            !strcmp(old->origin.file, finding->origin.file) &&
            !strcmp(old->message, finding->message))
            return true;
    }
    return false;
}

__attribute__((format(printf, 4, 0))) static void
add(Report *report, Severity severity, Origin origin, const char *format, va_list arguments) {
    // Warnings get half the room, so that they can never crowd out an error.
    bool has_room = severity == SEVERITY_ERROR ? report->count < REPORT_CAPACITY
                                               : report->count < REPORT_CAPACITY / 2;
    if (has_room) {
        if (!report->arena)
            report->arena = arena_create();
        origin.file = arena_format(report->arena, "%s", origin.file ? origin.file : "film");
        Finding finding = {severity, origin, arena_format_list(report->arena, format, arguments)};
        if (already_has(report, &finding))
            return;
        report->findings[report->count++] = finding;
    }
    if (severity == SEVERITY_ERROR)
        report->error_count++;
    else
        report->warning_count++;
}

bool report_error(Report *report, Origin origin, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add(report, SEVERITY_ERROR, origin, format, arguments);
    va_end(arguments);
    return false;
}

void report_warning(Report *report, Origin origin, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add(report, SEVERITY_WARNING, origin, format, arguments);
    va_end(arguments);
}

void report_release(Report *report) {
    arena_destroy(report->arena);
    *report = (Report){0};
}
