#include "load/tables/csv.h"

#include "core/base/limits.h"
#include "load/source/encoding.h"
#include "load/source/numerals.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TITLE_LINES = 100 };

typedef struct {
    TextCursor cursor;
    char separator;
} Scanner;

// Steps over a cell in quotes, which may span lines and holds a quote as two. NULL when the text at
// `*at` is not that and no more.
static const char *quoted_text(Arena *arena, const char **at, char separator) {
    if (**at != '"')
        return NULL;
    const char *start = *at + 1, *closing = strchr(start, '"');
    while (closing && closing[1] == '"')
        closing = strchr(closing + 2, '"');
    const char *end = closing ? closing + 1 + strspn(closing + 1, " ") : NULL;
    if (!end || (*end && *end != '\n' && *end != separator))
        return NULL;
    *at = end;
    char *text = arena_alloc(arena, (size_t)(closing - start) + 1, 1);
    for (char *to = text; start < closing; start += 1 + (*start == '"'))
        *to++ = *start;
    return text;
}

static const char *bare_text(Arena *arena, const char **at, char separator) {
    const char *start = *at, *end = start + strcspn(start, (char[]){separator, '\n', '\0'});
    *at = end;
    while (end > start && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    return arena_text(arena, start, (size_t)(end - start));
}

// Leaves the scanner on the separator or line end after the cell.
static Node *read_cell(Arena *arena, Scanner *scanner) {
    Node *cell = node_create(arena, NODE_SCALAR, scanner->cursor.origin);
    const char *at = scanner->cursor.at;
    at += strspn(at, scanner->separator == '\t' ? " " : " \t");
    const char *quoted = quoted_text(arena, &at, scanner->separator);
    cell->quoted = quoted;
    cell->text = quoted ? quoted : bare_text(arena, &at, scanner->separator);
    cursor_advance(&scanner->cursor, at);
    return cell;
}

// Leaves the scanner on the next row. NULL when every cell is empty.
static Node *read_row(Arena *arena, Scanner *scanner) {
    Node *row = node_create(arena, NODE_LIST, scanner->cursor.origin);
    bool filled = false;
    for (char after = scanner->separator; after == scanner->separator;) {
        Node *cell = read_cell(arena, scanner);
        filled = filled || cell->text[0];
        node_append(arena, row, cell);
        after = *scanner->cursor.at;
        cursor_advance(&scanner->cursor, scanner->cursor.at + (after != '\0'));
    }
    return filled ? row : NULL;
}

static void skip_blank_lines(TextCursor *cursor) {
    cursor_advance(cursor, cursor->at + strspn(cursor->at, "\n"));
}

static bool has_cell(const Node *row, const Node *name) {
    for (int i = 0; name && name->text[0] && i < row->count; i++)
        if (!strcmp(row->items[i]->text, name->text))
            return true;
    return false;
}

// The first line, and the separator, that give the most of the two names. Without either name, it
// is the first line that is not blank, split into the most cells.
static Scanner find_header(TextCursor cursor, const char *separators, const Node *time,
                           const Node *value) {
    Scanner best = {cursor, separators[0]};
    int most_names = -1, most_cells = 0;
    for (int line = 0; *cursor.at && line < MOST_TITLE_LINES && most_names < 2; line++) {
        for (const char *separator = separators; *separator; separator++) {
            Arena *scratch = arena_create();
            const Node *row = read_row(scratch, &(Scanner){cursor, *separator});
            int names = row ? has_cell(row, time) + has_cell(row, value) : -1;
            if (row && (names > most_names || (names == most_names && row->count > most_cells &&
                                               best.cursor.at == cursor.at))) {
                best = (Scanner){cursor, *separator};
                most_names = names;
                most_cells = row->count;
            }
            arena_destroy(scratch);
        }
        cursor_advance(&cursor, cursor.at + strcspn(cursor.at, "\n"));
        skip_blank_lines(&cursor);
    }
    return best;
}

// A table has decimal commas if none of its numbers has a point, and they cannot all be marks
// between thousands. Otherwise its commas stay, to be refused where a number is wanted.
static bool has_decimal_commas(const Node *rows, char separator) {
    bool found = false;
    for (int i = 1; i < rows->count; i++) {
        for (int j = 0; j < rows->items[i]->count; j++) {
            const char *text = rows->items[i]->items[j]->text;
            if (numeral_has_mark(text, '.'))
                return false;
            if (numeral_has_mark(text, ','))
                found = found || separator == ';' || !numeral_may_be_thousands(text);
        }
    }
    return found;
}

static void commas_to_points(Arena *arena, Node *rows) {
    for (int i = 1; i < rows->count; i++) {
        for (int j = 0; j < rows->items[i]->count; j++) {
            Node *cell = rows->items[i]->items[j];
            if (numeral_has_mark(cell->text, ','))
                cell->text = numeral_with_point(arena, cell->text);
        }
    }
}

// By the commonest of the separators, before any cell takes memory.
static size_t count_cells(const char *text, const char *separators) {
    size_t counts[UCHAR_MAX + 1] = {0}, most = 0;
    for (; *text; text++)
        counts[(unsigned char)*text]++;
    for (; *separators; separators++)
        if (counts[(unsigned char)*separators] > most)
            most = counts[(unsigned char)*separators];
    return most + counts['\n'];
}

static Node *read_rows(Arena *arena, Report *report, TextCursor cursor, const Node *time,
                       const Node *value) {
    Node *rows = node_create(arena, NODE_LIST, cursor.origin);
    const char *separators = ",;\t";
    if (!strncmp(cursor.at, "sep=", 4) && strcspn(cursor.at, "\n") == 5) { // as Excel reads it
        separators = arena_text(arena, cursor.at + 4, 1);
        cursor_advance(&cursor, cursor.at + 5);
    }
    if (count_cells(cursor.at, separators) > LIMIT_CELLS) {
        report_error(report, rows->origin, "the table has more than %d cells", LIMIT_CELLS);
        return NULL;
    }
    Scanner scanner = find_header(cursor, separators, time, value);
    for (; *scanner.cursor.at; skip_blank_lines(&scanner.cursor)) {
        Node *row = read_row(arena, &scanner);
        if (row)
            node_append(arena, rows, row);
    }
    if (has_decimal_commas(rows, scanner.separator))
        commas_to_points(arena, rows);
    return rows;
}

const Node *csv_read_table(Arena *arena, Report *report, const char *path, Origin wanted_at,
                           const Node *time, const Node *value) {
    SourceText source;
    if (!encoding_read(&source, path, wanted_at, report))
        return NULL;
    const Node *rows = read_rows(arena, report, cursor_start(source.bytes, path), time, value);
    free(source.bytes);
    return rows;
}
