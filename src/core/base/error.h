// What went wrong and where. Library code fills these in; only cli/ prints them.
#pragma once

#include <stdbool.h>

// A place in a user's file. Lines and columns count from 1; line 0 means the whole file.
typedef struct {
    const char *file;
    int line, column;
} Origin;

typedef struct {
    char message[2048];
} Error;

// Both return false, so that a failing function can end with `return error_set(...)`.
bool error_set(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Starts the message with `file:line:column: `, or with as much of it as `origin` has.
bool error_at(Error *error, Origin origin, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
