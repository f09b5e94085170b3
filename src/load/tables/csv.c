#include "load/tables/csv.h"

#include "core/base/limits.h"
#include "core/base/memory.h"
#include "core/base/utf8.h"
#include "load/source/source.h"

#include <assert.h>
#include <csv.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TITLE_LINES = 100 };
// How well a row names a column. Two names in any case count for more than one exact name.
enum { MATCH_NONE = 0, MATCH_CASELESS = 2, MATCH_EXACT = 3 };

typedef struct {
    Arena *arena;
    SourceText source;
    TextCursor cursor;
    char separator;
    const char *text; // of the cell, once libcsv has it
    bool row_ended;
} Scanner;

static const char *end_of(const Scanner *scanner) {
    return scanner->source.bytes + scanner->source.size;
}

static void on_cell(void *bytes, size_t length, void *user) {
    Scanner *scanner = user;
    scanner->text = utf8_nfc(scanner->arena, arena_text(scanner->arena, bytes, length));
}

static void on_row_end(int terminator, void *user) {
    (void)terminator;
    ((Scanner *)user)->row_ended = true;
}

// Returns the separator or line end after the cell, or NULL when its quotes are malformed. libcsv
// tells no places, so it is fed a byte at a time. A zero byte would cut the text short.
static const char *parse_cell(Scanner *scanner, unsigned char quote) {
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)scanner->separator);
    csv_set_quote(&parser, quote);
    scanner->text = NULL;
    scanner->row_ended = false;
    const char *at = scanner->cursor.at, *end = end_of(scanner);
    while (at < end && csv_parse(&parser, *at ? at : "?", 1, on_cell, on_row_end, scanner) &&
           !scanner->text && !scanner->row_ended)
        at++;
    if (at == end)
        csv_fini(&parser, on_cell, NULL, scanner);
    int error = csv_error(&parser);
    csv_free(&parser);
    if (error == CSV_ENOMEM)
        memory_exhausted();
    scanner->row_ended = scanner->row_ended || at == end;
    return error ? NULL : at;
}

// Leaves the scanner past the separator or line end. A stray quote is text, and swallows no rows.
static Node *read_cell(Scanner *scanner) {
    assert(scanner->cursor.at);
    Node *cell = node_create(scanner->arena, NODE_SCALAR, scanner->cursor.origin);
    const char *start = scanner->cursor.at, *after = parse_cell(scanner, CSV_QUOTE);
    bool well_formed = after;
    if (!well_formed)
        after = parse_cell(scanner, '\0');
    assert(after); // with no quote character, nothing is malformed
    const char *end = after;
    while (start < end && (*start == ' ' || *start == '\t'))
        start++;
    while (end > start && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    cell->text = scanner->text ? scanner->text : "";
    cell->quoted = well_formed && *start == '"';
    cell->span = source_span(scanner->source, start, end);
    cursor_advance(&scanner->cursor, after + (after < end_of(scanner)));
    return cell;
}

// NULL when every cell is empty.
static Node *read_row(Scanner *scanner) {
    Node *row = node_create(scanner->arena, NODE_LIST, scanner->cursor.origin);
    bool filled = false;
    do {
        Node *cell = read_cell(scanner);
        filled = filled || cell->text[0];
        node_append(scanner->arena, row, cell);
    } while (!scanner->row_ended);
    row->span = (ByteSpan){row->items[0]->span.start, row->items[row->count - 1]->span.end};
    return filled ? row : NULL;
}

static void skip_line_ends(TextCursor *cursor) {
    cursor_advance(cursor, cursor->at + strspn(cursor->at, "\r\n"));
}

static int match_name(Arena *arena, const Node *row, const Node *name) {
    if (!name || !name->text[0])
        return MATCH_NONE;
    for (int i = 0; i < row->count; i++)
        if (!strcmp(row->items[i]->text, name->text))
            return MATCH_EXACT;
    const char *folded = utf8_fold(arena, name->text);
    for (int i = 0; i < row->count; i++)
        if (!strcmp(utf8_fold(arena, row->items[i]->text), folded))
            return MATCH_CASELESS;
    return MATCH_NONE;
}

static int match_names(Arena *arena, const Node *row, const void *user) {
    const Node *const *names = user;
    return match_name(arena, row, names[0]) + match_name(arena, row, names[1]);
}

// Moves to the first line, and takes the separator, that rate best; and returns how well. Among
// separators that tie, it takes the one that gives the most cells.
static int find_header(Scanner *scanner, const char *separators, RowRater rater) {
    int best = -1, most_cells = 0;
    TextCursor cursor = scanner->cursor;
    for (int line = 0; *cursor.at && line < MOST_TITLE_LINES && best < rater.best; line++) {
        for (const char *separator = separators; *separator; separator++) {
            Arena *scratch = arena_create();
            const Node *row =
                read_row(&(Scanner){scratch, scanner->source, cursor, .separator = *separator});
            int match = row ? rater.rate(scratch, row, rater.user) : -1;
            if (row && (match > best || (match == best && row->count > most_cells &&
                                         scanner->cursor.at == cursor.at))) {
                scanner->cursor = cursor;
                scanner->separator = *separator;
                best = match;
                most_cells = row->count;
            }
            arena_destroy(scratch);
        }
        cursor_advance(&cursor, cursor.at + strcspn(cursor.at, "\r\n"));
        skip_line_ends(&cursor);
    }
    return best;
}

// By the commonest of the separators, before any cell takes memory.
static size_t count_cells(SourceText source, const char *separators) {
    size_t counts[UCHAR_MAX + 1] = {0}, most = 0;
    for (const char *at = source.bytes; at < source.bytes + source.size; at++)
        counts[*at == '\r' && at[1] != '\n' ? '\n' : (unsigned char)*at]++;
    for (; *separators; separators++)
        if (counts[(unsigned char)*separators] > most)
            most = counts[(unsigned char)*separators];
    return most + counts['\n'];
}

static Node *read_rows(Scanner *scanner, Report *report, RowRater rater, bool keeps_titles) {
    TextCursor *cursor = &scanner->cursor;
    Node *rows = node_create(scanner->arena, NODE_LIST, cursor->origin);
    const char *separators = ",;\t";
    if (!strncmp(cursor->at, "sep=", 4) && strcspn(cursor->at, "\r\n") == 5) { // as Excel reads it
        separators = arena_text(scanner->arena, cursor->at + 4, 1);
        cursor_advance(cursor, cursor->at + 5);
    }
    if (count_cells(scanner->source, separators) > LIMIT_CELLS) {
        report_error(report, rows->origin, "the table has more than %d cells", LIMIT_CELLS);
        return NULL;
    }
    TextCursor top = *cursor;
    if (find_header(scanner, separators, rater) <= MATCH_NONE &&
        !encoding_check(scanner->source, rows->origin.file, report))
        return NULL;
    if (keeps_titles)
        *cursor = top;
    for (; cursor->at < end_of(scanner); skip_line_ends(cursor)) {
        Node *row = read_row(scanner);
        if (row)
            node_append(scanner->arena, rows, row);
    }
    return rows;
}

Node *csv_read_table(Arena *arena, Report *report, const char *path, Origin wanted_at,
                     const Node *time, const Node *value, char *separator) {
    Scanner scanner = {.arena = arena, .separator = ','};
    if (!encoding_read(&scanner.source, path, wanted_at, report))
        return NULL;
    scanner.cursor = cursor_start(scanner.source.bytes, path);
    const Node *names[] = {time, value};
    Node *rows =
        read_rows(&scanner, report, (RowRater){match_names, names, 2 * MATCH_EXACT}, false);
    *separator = scanner.separator;
    free(scanner.source.bytes);
    return rows;
}

Node *csv_parse_table(Arena *arena, Report *report, SourceText source, const char *path,
                      RowRater rater, char *separator) {
    Scanner scanner = {arena, source, cursor_start(source.bytes, path), .separator = ','};
    Node *rows = read_rows(&scanner, report, rater, true);
    *separator = scanner.separator;
    return rows;
}
