// A film's files on disk.
#pragma once

#include "base/report.h"

typedef struct {
    char *bytes; // terminated; release with free()
    size_t size;
} Source;

// `wanted_at` is where the file was named, for the message when it cannot be read.
bool source_read(Source *source, const char *path, Origin wanted_at, Report *report);

// The folder that holds `path`: "." when it names none.
const char *path_folder(Arena *arena, const char *path);
// The file that `name` means when it is written in the file `path`.
const char *path_beside(Arena *arena, const char *path, const char *name);
