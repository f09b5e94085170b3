#include "cli/support/console.h"

#include "core/base/utf8.h"

#include <string.h>

enum { LONGEST_ESCAPE = 4 }; // characters for each byte

static char *escape(Arena *arena, const char *text, bool keep_lines) {
    size_t size = strlen(text) * LONGEST_ESCAPE + 1, used = 0;
    char *plain = arena_alloc(arena, size, 1);
    while (*text) {
        const char *start = text;
        uint32_t character = utf8_next(&text);
        char *end = plain + used;
        int length = (int)(text - start);
        if (character == '\n')
            length = snprintf(end, size - used, keep_lines ? "\n" : "\\n");
        else if (length == 1 && (character == UTF8_REPLACEMENT || utf8_is_control(character)))
            length = snprintf(end, size - used, "\\x%02x", (unsigned char)*start);
        else if (utf8_is_control(character))
            length = snprintf(end, size - used, "\\u%04x", (unsigned)character);
        else
            memcpy(end, start, (size_t)length);
        used += (size_t)length;
    }
    return plain;
}

const char *terminal_plain(Arena *arena, const char *text) {
    return escape(arena, text, false);
}

static void print(FILE *stream, const char *text, bool keep_lines) {
    Arena *arena = arena_create();
    fprintf(stream, "%s\n", escape(arena, text, keep_lines));
    arena_destroy(arena);
}

void terminal_print_line(FILE *stream, const char *text) {
    print(stream, text, false);
}

void terminal_print_message(FILE *stream, const char *message) {
    print(stream, message, true);
}

// In $'...', which is the only quoting that can spell a control character.
static const char *dollar_quote(Arena *arena, const char *text) {
    char *quoted = arena_alloc(arena, strlen(text) * LONGEST_ESCAPE + 1, 1), *end = quoted;
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++)
        if (*byte < ' ' || *byte > '~' || *byte == '\'' || *byte == '\\')
            end += snprintf(end, LONGEST_ESCAPE + 1, "\\%03o", *byte);
        else
            *end++ = (char)*byte;
    return arena_format(arena, "$'%s'", quoted);
}

const char *terminal_shell_path(Arena *arena, const char *path) {
    static const char PLAIN[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
    path = *path == '-' ? arena_format(arena, "./%s", path) : path;
    if (*path && !path[strspn(path, PLAIN)])
        return path;
    if (strcmp(terminal_plain(arena, path), path) != 0)
        return dollar_quote(arena, path);
    const char *word = "";
    for (const char *quote; (quote = strchr(path, '\'')); path = quote + 1)
        word = arena_format(arena, "%s%.*s'\\''", word, (int)(quote - path), path);
    return arena_format(arena, "'%s%s'", word, path);
}

int terminal_width(const char *text) {
    return utf8_width(text);
}

const char *terminal_pad(Arena *arena, const char *text, int width) {
    int spare = width - terminal_width(text);
    return arena_format(arena, "%s%*s", text, spare > 0 ? spare : 0, "");
}

void terminal_print_table(FILE *stream, Arena *arena, const char *indent, const char *sides,
                          TableRow *rows, int count) {
    for (int column = 0; sides[column] && (sides[column + 1] || sides[column] == 'r'); column++) {
        int width = 0;
        for (TableRow *row = rows; row < rows + count; row++) {
            row->cells[column] = terminal_plain(arena, row->cells[column]);
            int own = terminal_width(row->cells[column]);
            width = own > width ? own : width;
        }
        for (TableRow *row = rows; row < rows + count; row++)
            row->cells[column] = sides[column] == 'l'
                                     ? terminal_pad(arena, row->cells[column], width)
                                     : arena_format(arena, "%*s", width, row->cells[column]);
    }
    for (const TableRow *row = rows; row < rows + count; row++) {
        fputs(indent, stream);
        int column = 0;
        for (; sides[column + 1]; column++)
            fprintf(stream, "%s  ", row->cells[column]);
        terminal_print_line(stream, row->cells[column]);
    }
}
