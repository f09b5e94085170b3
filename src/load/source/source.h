// A film's files on disk.
#pragma once

#include "core/base/report.h"

typedef struct {
    char *bytes; // terminated; release with free()
    size_t size;
    size_t offset; // of `bytes` in the file: past a UTF-8 byte-order mark, if that was dropped
} SourceText;

// Offsets in a UTF-8 file as it was saved, from `start` up to `end`. In a UTF-16 file they count
// the bytes of its text in UTF-8, and so are no guide to the file.
typedef struct {
    int start, end;
} ByteSpan;

static inline ByteSpan source_span(SourceText source, const char *start, const char *end) {
    int offset = (int)source.offset;
    return (ByteSpan){offset + (int)(start - source.bytes), offset + (int)(end - source.bytes)};
}

// `wanted_at` is where the file was named, for the message when it cannot be read.
bool source_read(SourceText *source, const char *path, Origin wanted_at, Report *report);

// Is told of each file that a film needs, just before it is read, whether or not it is there.
typedef struct {
    void (*wanted)(void *user, const char *path);
    void *user;
} SourceObserver;

// For the whole process, so call it while there is one thread. A zeroed observer is none.
void source_observe(SourceObserver replacement);
// Tells the observer of a file that source_read() will not be asked for.
void source_want(const char *path);

// Whether it names the file that `dowel bake` writes.
bool path_is_baked(const char *path);
// Whether it is a built-in figure's name in angle brackets, which stands where a path would.
bool source_is_figure(const char *path);
// The folder that holds `path`: "." when it names none.
const char *path_folder(Arena *arena, const char *path);
// The file that `name` means when it is written in the file `path`.
const char *path_beside(Arena *arena, const char *path, const char *name);
