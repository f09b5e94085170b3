#include "load/csv.h"

#include "load/source.h"

#include <stdlib.h>
#include <string.h>

// Reads the cell at `*cursor`, and leaves the cursor on the comma or line end after it.
static Node *read_cell(Reader *reader, const char **cursor, Origin origin) {
    const char *start = *cursor + strspn(*cursor, " \t");
    const char *closing = *start == '"' ? start + 1 + strcspn(start + 1, "\"\r\n") : start;
    const char *end = closing + strcspn(closing, ",\r\n");
    *cursor = end;
    while (end > start && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    Node *cell = node_create(reader->arena, NODE_SCALAR, origin);
    cell->quoted = end - start >= 2 && *start == '"' && end[-1] == '"';
    size_t quote = cell->quoted;
    cell->text = arena_text(reader->arena, start + quote, (size_t)(end - start) - 2 * quote);
    return cell;
}

// Reads the line at `*cursor`, and leaves the cursor on the next. NULL when every cell is empty.
static Node *read_row(Reader *reader, const char **cursor, Origin origin) {
    Node *row = node_create(reader->arena, NODE_LIST, origin);
    const char *line = *cursor, *at = line;
    bool filled = false;
    for (;; at++) {
        origin.column = (int)(at - line) + 1;
        Node *cell = read_cell(reader, &at, origin);
        filled = filled || cell->text[0];
        node_append(reader->arena, row, cell);
        if (*at != ',')
            break;
    }
    at += *at == '\r';
    *cursor = at + (*at == '\n');
    return filled ? row : NULL;
}

const Node *csv_read(Reader *reader, const char *path, Origin wanted_at) {
    if (reader->table && !strcmp(reader->table->origin.file, path))
        return reader->table;
    Source source;
    if (!source_read(&source, path, wanted_at, reader->report))
        return NULL;
    Origin origin = {path, 1, 1};
    Node *rows = NULL;
    if (strlen(source.bytes) != source.size) {
        report_error(reader->report, origin, "this is not UTF-8 text");
    } else {
        rows = node_create(reader->arena, NODE_LIST, origin);
        const char *cursor = source.bytes + (strncmp(source.bytes, "\xef\xbb\xbf", 3) ? 0 : 3);
        for (; *cursor; origin.line++) {
            Node *row = read_row(reader, &cursor, origin);
            if (row)
                node_append(reader->arena, rows, row);
        }
    }
    free(source.bytes);
    reader->table = rows;
    return rows;
}
