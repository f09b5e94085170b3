#include "core/base/report.h"

#include <string.h>

static size_t side_length(const char *text) {
    return !strncmp(text, "left", 4) ? 4 : !strncmp(text, "right", 5) ? 5 : 0;
}

// Text that is read twice, for each side of a star or for each rig that extends another, gives
// messages that differ only in the side, or in the advice after a semicolon.
static bool say_the_same(const char *a, const char *b) {
    while (*a && *a != ';') {
        size_t side_a = side_length(a), side_b = side_length(b);
        bool sides = side_a && side_b;
        if (!sides && *a != *b)
            return false;
        a += sides ? side_a : 1;
        b += sides ? side_b : 1;
    }
    return *a == *b;
}

static int compare_origins(Origin a, Origin b) {
    int files = strcmp(a.file, b.file);
    return files ? files : a.line != b.line ? a.line - b.line : a.column - b.column;
}

// False when it repeats an earlier one.
static bool insert(Report *report, Finding finding) {
    int at = 0;
    for (; at < report->count; at++) {
        int order = compare_origins(report->findings[at].origin, finding.origin);
        if (order > 0)
            break;
        if (!order && say_the_same(report->findings[at].message, finding.message))
            return false;
    }
    memmove(&report->findings[at + 1], &report->findings[at],
            (size_t)(report->count++ - at) * sizeof finding);
    report->findings[at] = finding;
    return true;
}

// Warnings get half the room, so that they can never crowd out an error.
bool report_keeps(const Report *report, Severity severity) {
    return report->count < (severity == SEVERITY_ERROR ? REPORT_CAPACITY : REPORT_CAPACITY / 2);
}

__attribute__((format(printf, 4, 0))) static void
add(Report *report, Severity severity, Origin origin, const char *format, va_list arguments) {
    if (report->closed)
        return;
    if (report_keeps(report, severity)) {
        if (!report->arena)
            report->arena = arena_create();
        origin.file = arena_format(report->arena, "%s", origin.file ? origin.file : "film");
        Finding finding = {severity, origin, arena_format_list(report->arena, format, arguments)};
        if (!insert(report, finding))
            return;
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

bool report_close(Report *report, Origin origin, const char *format, ...) {
    if (report->closed)
        return false;
    report->count = report->error_count = report->warning_count = 0;
    va_list arguments;
    va_start(arguments, format);
    add(report, SEVERITY_ERROR, origin, format, arguments);
    va_end(arguments);
    report->closed = true;
    return false;
}

void report_release(Report *report) {
    arena_destroy(report->arena);
    *report = (Report){0};
}
