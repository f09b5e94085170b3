#include "core/base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool error_set(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}

bool error_at(Error *error, Origin origin, const char *format, ...) {
    if (!origin.file)
        error->message[0] = '\0';
    else if (origin.line)
        error_set(error, "%s:%d:%d: ", origin.file, origin.line, origin.column);
    else
        error_set(error, "%s: ", origin.file);
    size_t used = strlen(error->message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message + used, sizeof error->message - used, format, arguments);
    va_end(arguments);
    return false;
}
