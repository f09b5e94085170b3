// Tables, as spreadsheets and people save them.
#pragma once

#include "load/yaml/yaml.h"

// A list of rows, each a list of cells, from the header on and without blank rows. The header is
// the row that names the columns `time` and `value`, either of which may be NULL. A cell may hold
// any bytes. Sets the `separator` that parts them. NULL when the file cannot be read.
Node *csv_read_table(Arena *arena, Report *report, const char *path, Origin wanted_at,
                     const Node *time, const Node *value, char *separator);

// Says how much a row looks like one that is wanted, from 0 up to `best`.
typedef struct {
    int (*rate)(Arena *scratch, const Node *row, const void *user);
    const void *user;
    int best;
} RowRater;

// The same for text that has been read, with every row from the top. The separator is the one
// that gives the best row.
Node *csv_parse_table(Arena *arena, Report *report, SourceText source, const char *path,
                      RowRater rater, char *separator);
