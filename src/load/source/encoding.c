#include "load/source/source.h"

#include "core/base/memory.h"
#include "core/base/utf8.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

enum { MARK_BYTES = 2 }; // in UTF-16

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

// iconv's name for the UTF-16 whose byte-order mark starts `bytes`, or NULL.
static const char *utf16_name(const char *bytes, size_t size) {
    if (size < MARK_BYTES)
        return NULL;
    return !memcmp(bytes, "\xff\xfe", MARK_BYTES)   ? "UTF-16LE"
           : !memcmp(bytes, "\xfe\xff", MARK_BYTES) ? "UTF-16BE"
                                                    : NULL;
}

// Advances `*to`, which must have room for twice `size`. Returns 0 or an errno value.
static int convert(const char *to_name, char **to, const char *from_name, const char *from,
                   size_t size) {
    iconv_t converter = iconv_open(to_name, from_name);
    if ((intptr_t)converter == -1) {
        memory_check_errno(errno);
        return ENOSYS;
    }
    size_t room = 2 * size;
    iconv(converter, (char **)&from, &size, to, &room);
    iconv_close(converter);
    return size ? EILSEQ : 0;
}

FileBytes encoding_decode(Arena *arena, FileBytes file) {
    const char *name = utf16_name(file.bytes, file.size);
    if (!name)
        return file;
    char *text = arena_alloc(arena, file.size, 2), *end = text;
    int cause = convert("UTF-8", &end, name, file.bytes + MARK_BYTES, file.size - MARK_BYTES);
    return (FileBytes){file.path, cause ? NULL : text, (size_t)(end - text)};
}

FileBytes encoding_encode(Arena *arena, FileBytes text, FileBytes model) {
    const char *name = utf16_name(model.bytes, model.size);
    if (!name)
        return text;
    char *bytes = arena_alloc(arena, text.size + MARK_BYTES, 2), *end = bytes + MARK_BYTES;
    memcpy(bytes, model.bytes, MARK_BYTES);
    int cause = convert(name, &end, "UTF-8", text.bytes, text.size);
    return (FileBytes){text.path, cause ? NULL : bytes, (size_t)(end - bytes)};
}

static bool from_utf16(SourceText *source, const char *name, const char *path, Report *report) {
    char *text = memory_alloc(source->size, 2), *to = text;
    int cause = convert("UTF-8", &to, name, source->bytes + MARK_BYTES, source->size - MARK_BYTES);
    free(source->bytes);
    *source = (SourceText){.bytes = text, .size = (size_t)(to - text)};
    if (!cause)
        return true;
    refuse(cursor_start(text, path), to,
           cause == EILSEQ ? "this UTF-16 text is broken here"
                           : "this system cannot convert UTF-16",
           report);
    free(text);
    *source = (SourceText){0};
    return false;
}

bool encoding_read(SourceText *source, const char *path, Origin wanted_at, Report *report) {
    if (!source_read(source, path, wanted_at, report))
        return false;
    const char *utf16 = utf16_name(source->bytes, source->size);
    if (utf16)
        return from_utf16(source, utf16, path, report);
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
