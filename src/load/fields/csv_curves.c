#include "load/fields/csv_curves.h"

#include "core/base/limits.h"
#include "load/source/source.h"
#include "load/tables/csv.h"

static Table read_table(Reader *reader, const char *path, const Node *curve) {
    Origin wanted_at = node_get(curve, "csv")->origin;
    const Node *frame = node_get(curve, "frame"), *time = frame ? frame : node_get(curve, "time");
    if (!budget_spend_file(&reader->budget, QUOTA_TABLE_BYTES, path, wanted_at, reader->report))
        return (Table){0};
    const Node *rows = csv_read_table(reader->arena, reader->report, path, wanted_at, time,
                                      node_get(curve, "value"));
    if (rows && rows->count < 2)
        report_error(reader->report, rows->origin, "the table needs a header and at least one row");
    if (!rows || rows->count < 2)
        return (Table){0};
    int64_t cells = 0;
    for (int i = 0; i < rows->count; i++)
        cells += rows->items[i]->count;
    if (!reader_spend(reader, QUOTA_CELLS, cells, wanted_at))
        return (Table){0};
    const Node *header = rows->items[0];
    Table table = {rows, .places = ARENA_NEW(reader->arena, int, header->count)};
    for (int i = 0; i < header->count; i++)
        if (names_find(&table.columns, header->items[i]->text) < 0)
            table.places[names_add(&table.columns, reader->arena, header->items[i]->text)] = i;
    return table;
}

const Table *table_named(Reader *reader, const Node *curve) {
    const Node *file = node_get(curve, "csv");
    const char *name = read_text(reader, file, NULL);
    if (!name || reader->report->closed)
        return NULL;
    const char *path = path_beside(reader->arena, file->origin.file, name);
    int at = names_find(&reader->table_paths, path);
    if (at < 0) {
        if (!reader->tables) // one more file than these closes the report
            reader->tables = ARENA_NEW(reader->arena, Table, LIMIT_FILES + 1);
        at = names_add(&reader->table_paths, reader->arena, path);
        reader->tables[at] = read_table(reader, path, curve);
    }
    return reader->tables[at].rows ? &reader->tables[at] : NULL;
}

int table_column(Reader *reader, const Table *table, const Node *name) {
    int column = read_reference(reader, name, &table->columns, "column");
    return column < 0 ? -1 : table->places[column];
}
