// The files of src/review/page/, as they were when Dowel was built.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *name;
    const char *bytes;
    size_t size;
} PageFile;

// Steps from a zeroed `file` to the first, and from each to the next. False after the last.
bool page_file_next(PageFile *file);
