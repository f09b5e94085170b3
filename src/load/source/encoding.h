// A file's bytes as text, and places in that text.
#pragma once

#include "load/source/source.h"

// As source_read(), for a file in UTF-8, or in UTF-16 with a byte-order mark. The result is
// well-formed UTF-8 with no such mark and no NUL, in which every line ends in a line feed alone.
bool encoding_read(SourceText *source, const char *path, Origin wanted_at, Report *report);
// The same for another program's file: what is not UTF-16 may hold any bytes, and keeps them.
bool encoding_read_any(SourceText *source, const char *path, Report *report);

typedef struct {
    const char *at;
    Origin origin; // its column counts characters
    size_t index;  // the characters before it
} TextCursor;

TextCursor cursor_start(const char *text, const char *path);
// Each moves forwards only.
void cursor_advance(TextCursor *cursor, const char *to);
const char *cursor_seek(TextCursor *cursor, size_t index);
