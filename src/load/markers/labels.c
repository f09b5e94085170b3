// A line holds a label's start, its end and its text, with tabs between and no quoting. Old files
// have no end. A line that starts with a backslash gives the frequencies of the label above.
#include "load/markers/internal.h"

#include "core/base/utf8.h"

#include <string.h>

static const char BLANKS[] = " \t", SPACING[] = " \t\r\n";

// Takes what comes before any of `stops`, and moves `rest` past the blanks after it.
static const char *take_field(Arena *arena, const char **rest, const char *stops) {
    const char *start = *rest;
    size_t length = strcspn(start, stops);
    *rest += length + strspn(start + length, BLANKS);
    while (length && start[length - 1] == ' ')
        length--;
    // A spreadsheet that saves the file adds quotes.
    bool quoted = length > 1 && *start == '"' && start[length - 1] == '"';
    return quoted ? arena_text(arena, start + 1, length - 2) : arena_text(arena, start, length);
}

bool starts_as_labels(SourceText source) {
    const char *at = source.bytes + strspn(source.bytes, SPACING);
    size_t length = strspn(at, "0123456789.,-");
    return length && strspn(at + length, BLANKS);
}

static bool read_label(MarkerList *list, const char *line, Origin origin) {
    Arena *arena = list->reader->arena;
    bool has_tabs = strchr(line, '\t'); // an editor may have made them spaces
    const char *start = take_field(arena, &line, BLANKS), *rest = line;
    if (position_is_literal(take_field(arena, &rest, has_tabs ? "\t" : " ")))
        line = rest;
    Ruler ruler = {NUMBERS_SECONDS, .decimal_commas = true};
    return markers_add(list, (Marker){.name = utf8_nfc(arena, take_field(arena, &line, "\t")),
                                      .note = "",
                                      .origin = origin,
                                      .written = start,
                                      .time_origin = origin,
                                      .position = position_parse(list->reader, ruler, start)});
}

bool read_labels(MarkerList *list, SourceText source) {
    TextCursor cursor = cursor_start(source.bytes, list->path);
    for (const char *at = source.bytes; *(at += strspn(at, SPACING));) {
        cursor_advance(&cursor, at);
        size_t length = strcspn(at, "\r\n");
        if (*at != '\\' &&
            !read_label(list, arena_text(list->reader->arena, at, length), cursor.origin))
            return false;
        at += length;
    }
    return true;
}
