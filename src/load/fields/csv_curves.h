// A film's CSV files, each read once however many curves are columns of it.
#pragma once

#include "load/fields/reader.h"

struct Table {
    const Node *rows; // the header, and at least one more
    Names columns;
    int *places; // of each of `columns` in a row
};

// The table that a curve names as its `csv`. NULL when it names none, or after a mistake.
const Table *table_named(Reader *reader, const Node *curve);
// The place in a row of the column that the value `name` names, or -1 after a mistake.
int table_column(Reader *reader, const Table *table, const Node *name);
