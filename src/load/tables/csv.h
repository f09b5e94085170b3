// Tables, as spreadsheets and people save them.
#pragma once

#include "load/yaml/yaml.h"

// A list of rows, each a list of cells, from the header on and without blank rows. The header is
// the row that names the columns `time` and `value`, either of which may be NULL. A cell may hold
// any bytes. Sets the `separator` that parts them. NULL when the file cannot be read.
Node *csv_read_table(Arena *arena, Report *report, const char *path, Origin wanted_at,
                     const Node *time, const Node *value, char *separator);
