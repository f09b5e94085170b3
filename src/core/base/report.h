// The mistakes and warnings found in a user's files, collected so that all can be shown at once.
#pragma once

#include "core/base/arena.h"
#include "core/base/error.h"

typedef enum { SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct {
    Severity severity;
    Origin origin;
    const char *message; // without the origin
} Finding;

enum { REPORT_CAPACITY = 200 };

// Starts zeroed. It owns its findings' text, file names included.
typedef struct {
    Finding findings[REPORT_CAPACITY]; // in order of file, line and column
    int count;                         // findings kept
    int error_count, warning_count;    // findings made, which may be more
    bool closed;                       // by report_close()
    Arena *arena;
} Report;

// Whether one more finding would be kept, and not only counted.
bool report_keeps(const Report *report, Severity severity);
// A finding that repeats an earlier one is dropped. report_error returns false.
bool report_error(Report *report, Origin origin, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void report_warning(Report *report, Origin origin, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// A mistake that stops the reading. It takes the place of every finding, before it or after, since
// those may only follow from it. Returns false.
bool report_close(Report *report, Origin origin, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void report_release(Report *report);
