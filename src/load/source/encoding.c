#include "load/source/source.h"

#include "core/base/memory.h"
#include "core/base/utf8.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

TextCursor cursor_start(const char *text, const char *path) {
    return (TextCursor){text, {path, 1, 1}, 0};
}

static void step(TextCursor *cursor) {
    uint32_t character = utf8_next(&cursor->at);
    bool ends_line = character == '\n' || (character == '\r' && *cursor->at != '\n');
    cursor->origin.line += ends_line;
    cursor->origin.column = ends_line ? 1 : cursor->origin.column + 1;
    cursor->index++;
}

void cursor_advance(TextCursor *cursor, const char *to) {
    while (cursor->at < to)
        step(cursor);
}

const char *cursor_seek(TextCursor *cursor, size_t index) {
    while (cursor->index < index && *cursor->at)
        step(cursor);
    return cursor->at;
}

static bool refuse(TextCursor cursor, const char *at, const char *cause, Report *report) {
    cursor_advance(&cursor, at);
    return report_error(report, cursor.origin, "%s; save the file as plain text in UTF-8", cause);
}

// iconv takes the byte order from the mark, and drops it.
static bool from_utf16(SourceText *source, const char *path, Report *report) {
    size_t left = source->size, room = left / 2 * 3;
    char *from = source->bytes, *text = memory_alloc(room + 1, 1), *to = text;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    bool opened = (intptr_t)converter != -1;
    if (opened) {
        iconv(converter, &from, &left, &to, &room);
        iconv_close(converter);
    } else {
        memory_check_errno(errno);
    }
    free(source->bytes);
    *source = (SourceText){.bytes = text, .size = (size_t)(to - text)};
    if (!left)
        return true;
    refuse(cursor_start(text, path), to,
           opened ? "this UTF-16 text is broken here" : "this system cannot convert UTF-16",
           report);
    free(text);
    *source = (SourceText){0};
    return false;
}

bool encoding_read(SourceText *source, const char *path, Origin wanted_at, Report *report) {
    if (!source_read(source, path, wanted_at, report))
        return false;
    if (!strncmp(source->bytes, "\xff\xfe", 2) || !strncmp(source->bytes, "\xfe\xff", 2))
        return from_utf16(source, path, report);
    while (!strncmp(source->bytes + source->offset, "\xef\xbb\xbf", 3))
        source->offset += 3;
    source->size -= source->offset;
    memmove(source->bytes, source->bytes + source->offset, source->size + 1);
    return true;
}

bool encoding_check(SourceText source, const char *path, Report *report) {
    const char *at = source.bytes;
    for (int length; *at && (length = utf8_length(at));)
        at += length;
    return at == source.bytes + source.size ||
           refuse(cursor_start(source.bytes, path), at,
                  *at ? "this is not UTF-8 text, but perhaps Latin-1 or a Windows code page"
                      : "this is not UTF-8 text: it has a zero byte, as does UTF-16 with no "
                        "byte-order mark, or a workbook",
                  report);
}
