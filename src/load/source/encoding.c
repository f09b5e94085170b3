#include "load/source/encoding.h"

#include "core/base/memory.h"
#include "core/base/utf8.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

TextCursor cursor_start(const char *text, const char *path) {
    return (TextCursor){text, {path, 1, 1}, 0};
}

static void step(TextCursor *cursor) {
    bool ends_line = utf8_next(&cursor->at) == '\n';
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

// Converts as far as it can. Returns why it stopped short, or NULL.
static const char *from_utf16(SourceText *source) {
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1) {
        source->size = 0;
        return "this system cannot convert UTF-16";
    }
    size_t left = source->size, room = left / 2 * 3;
    char *from = source->bytes, *text = memory_alloc(room + 1, 1), *to = text;
    iconv(converter, &from, &left, &to, &room);
    iconv_close(converter);
    free(source->bytes);
    *source = (SourceText){text, (size_t)(to - text)};
    return left ? "this UTF-16 text is broken here" : NULL;
}

static void tidy_mark_and_line_ends(SourceText *source) {
    char *text = source->bytes;
    size_t size = 0;
    for (size_t i = strncmp(text, "\xef\xbb\xbf", 3) ? 0 : 3; i < source->size; i++) {
        if (text[i] != '\r')
            text[size++] = text[i];
        else if (text[i + 1] != '\n')
            text[size++] = '\n';
    }
    text[source->size = size] = '\0';
}

static bool read_text(SourceText *source, const char *path, bool any_bytes, Origin wanted_at,
                      Report *report) {
    if (!source_read(source, path, wanted_at, report))
        return false;
    bool is_utf16 =
        !strncmp(source->bytes, "\xff\xfe", 2) || !strncmp(source->bytes, "\xfe\xff", 2);
    const char *cause = is_utf16 ? from_utf16(source) : NULL;
    tidy_mark_and_line_ends(source);
    if (any_bytes && !cause)
        return true;
    const char *end = source->bytes;
    for (int length; *end && (length = utf8_length(end));)
        end += length;
    if (*end)
        cause = "this is not UTF-8 text, but perhaps Latin-1 or a Windows code page";
    else if (end < source->bytes + source->size)
        cause = "this is not UTF-8 text: it has a zero byte, as does UTF-16 with no byte-order "
                "mark, or a workbook";
    if (!cause)
        return true;
    TextCursor cursor = cursor_start(source->bytes, path);
    cursor_advance(&cursor, end);
    report_error(report, cursor.origin, "%s; save the file as plain text in UTF-8", cause);
    free(source->bytes);
    *source = (SourceText){0};
    return false;
}

bool encoding_read(SourceText *source, const char *path, Origin wanted_at, Report *report) {
    return read_text(source, path, false, wanted_at, report);
}

bool encoding_read_any(SourceText *source, const char *path, Report *report) {
    return read_text(source, path, true, (Origin){0}, report);
}
