#include "load/fields/curves.h"

#include "core/base/limits.h"
#include "core/base/utf8.h"
#include "load/source/source.h"
#include "load/tables/csv.h"

// For each name in the header: the place of its first column, and of another, or else 0.
typedef struct {
    Names names;
    int *first, *repeat;
} HeaderIndex;

typedef struct TableColumns {
    HeaderIndex exact, caseless;
    char separator;
    bool all_commas; // the whole table has decimal commas
    // In the columns that curves use: whether a number has a point, and one that had a comma.
    bool has_point;
    const Node *comma;
} TableColumns;

static HeaderIndex index_header(Arena *arena, const Node *header, bool caseless) {
    HeaderIndex index = {.first = ARENA_NEW(arena, int, header->count),
                         .repeat = ARENA_NEW(arena, int, header->count)};
    for (int i = 0; i < header->count; i++) {
        const char *name = header->items[i]->text;
        int known = index.names.count;
        int at = names_intern(&index.names, arena, caseless ? utf8_fold(arena, name) : name);
        (at < known ? index.repeat : index.first)[at] = i;
    }
    return index;
}

// Whether no number has a point, and the commas cannot all be marks between thousands.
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

// Where the whole table does not settle it, the columns in use do. Commas that stay are refused
// when they are read.
static void commas_to_points(Reader *reader, const Table *table, int column) {
    TableColumns *columns = table->columns;
    const Node *rows = table->rows;
    for (int i = 1; i < rows->count && !columns->all_commas; i++) {
        if (column >= rows->items[i]->count)
            continue;
        const Node *cell = rows->items[i]->items[column];
        const char *text = node_verbatim(cell);
        columns->has_point = columns->has_point || numeral_has_mark(text, '.');
        if (!columns->comma && numeral_has_mark(text, ',') && !numeral_may_be_thousands(text))
            columns->comma = cell;
    }
    if (columns->comma && columns->has_point)
        report_error(reader->report, columns->comma->origin,
                     "this number has a decimal comma, and others a point; write %s",
                     numeral_with_point(reader->arena, node_verbatim(columns->comma)));
    for (int i = 1; i < rows->count && (columns->all_commas || columns->comma); i++) {
        Node *cell = column < rows->items[i]->count ? rows->items[i]->items[column] : NULL;
        if (cell && numeral_has_mark(cell->text, ',')) {
            cell->verbatim = cell->text;
            cell->text = numeral_with_point(reader->arena, cell->text);
        }
    }
}

static Table read_table(Reader *reader, const char *path, const Node *curve) {
    Origin wanted_at = node_get(curve, "csv")->origin;
    const Node *frame = node_get(curve, "frame"), *time = frame ? frame : node_get(curve, "time");
    if (!budget_spend_file(&reader->budget, QUOTA_TABLE_BYTES, path, wanted_at, reader->report))
        return (Table){0};
    char separator;
    const Node *rows = csv_read_table(reader->arena, reader->report, path, wanted_at, time,
                                      node_get(curve, "value"), &separator);
    if (rows && rows->count < 2)
        report_error(reader->report, rows->origin, "the table needs a header and at least one row");
    if (!rows || rows->count < 2)
        return (Table){0};
    int64_t cells = 0;
    for (int i = 0; i < rows->count; i++)
        cells += rows->items[i]->count;
    if (!reader_spend(reader, QUOTA_CELLS, cells, wanted_at))
        return (Table){0};
    Table table = {rows, ARENA_NEW(reader->arena, TableColumns, 1)};
    table.columns->exact = index_header(reader->arena, rows->items[0], false);
    table.columns->caseless = index_header(reader->arena, rows->items[0], true);
    table.columns->separator = separator;
    table.columns->all_commas = has_decimal_commas(rows, separator);
    return table;
}

const Table *table_named(Reader *reader, const Node *curve) {
    const Node *file = node_get(curve, "csv");
    if (!read_text(reader, file, NULL) || reader->report->closed)
        return NULL;
    const char *path = path_beside(reader->arena, file->origin.file, node_verbatim(file));
    int at = names_find(&reader->table_paths, path);
    if (at < 0) {
        if (!reader->tables) // one more file than these closes the report
            reader->tables = ARENA_NEW(reader->arena, Table, LIMIT_FILES + 1);
        at = names_add(&reader->table_paths, reader->arena, path);
        reader->tables[at] = read_table(reader, path, curve);
    }
    return reader->tables[at].rows ? &reader->tables[at] : NULL;
}

static bool is_ascii(const char *text) {
    while (*text && !(*text & 0x80))
        text++;
    return !*text;
}

// A name beyond ASCII may be in the header, in another encoding.
static void report_unknown_column(Reader *reader, const Table *table, const Node *name) {
    const Node *header = table->rows->items[0];
    for (int i = 0; i < header->count && !is_ascii(name->text); i++) {
        for (const char *at = header->items[i]->text; *at; utf8_next(&at)) {
            if (!utf8_length(at)) {
                report_error(reader->report, header->items[i]->origin,
                             "no column is called '%s', and this name is not UTF-8 text; save the "
                             "file as plain text in UTF-8",
                             name->text);
                return;
            }
        }
    }
    read_reference(reader, name, &table->columns->exact.names, "column");
}

int table_column(Reader *reader, const Table *table, const Node *name) {
    if (!read_text(reader, name, NULL))
        return -1;
    const HeaderIndex *index = &table->columns->exact;
    int at = names_find(&index->names, name->text);
    if (at < 0) {
        index = &table->columns->caseless;
        at = names_find(&index->names, utf8_fold(reader->arena, name->text));
    }
    if (at < 0) {
        report_unknown_column(reader, table, name);
        return -1;
    }
    if (index->repeat[at]) {
        report_error(reader->report, table->rows->items[0]->items[index->repeat[at]]->origin,
                     "the column '%s' is named twice, as columns %d and %d; rename one", name->text,
                     index->first[at] + 1, index->repeat[at] + 1);
        return -1;
    }
    commas_to_points(reader, table, index->first[at]);
    return index->first[at];
}

unsigned table_cell_form(const Table *table) {
    const TableColumns *columns = table->columns;
    return (columns->all_commas || columns->comma ? CELL_DECIMAL_COMMA : 0) |
           (columns->separator == ',' ? CELL_COMMA_PARTS : 0);
}
