// A file's bytes as text, and places in that text.
#pragma once

#include "load/source/source.h"

// As source_read(), without the byte-order mark, and converted to UTF-8 if that is UTF-16's. Line
// ends and ill-formed bytes are kept.
bool encoding_read(SourceText *source, const char *path, Origin wanted_at, Report *report);
// Reports the first byte that is zero or not UTF-8, to explain why a reader has failed. True when
// there is none.
bool encoding_check(SourceText source, const char *path, Report *report);

typedef struct {
    const char *at;
    Origin origin; // its column counts characters
    size_t index;  // the characters before it
} TextCursor;

TextCursor cursor_start(const char *text, const char *path);
// Each moves forwards only.
void cursor_advance(TextCursor *cursor, const char *to);
const char *cursor_seek(TextCursor *cursor, size_t index);
