// A film's CSV files, each read once however many curves are columns of it.
#pragma once

#include "load/fields/reader.h"

struct Table {
    const Node *rows; // the header, and at least one more
    struct TableColumns *columns;
};

// The table that a curve names as its `csv`. NULL when it names none, or after a mistake.
const Table *table_named(Reader *reader, const Node *curve);
// The place in a row of the column that the value `name` names, exactly or else in another case; or
// -1 after a mistake. The column's decimal commas become points.
int table_column(Reader *reader, const Table *table, const Node *name);
