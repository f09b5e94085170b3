// Comma-separated tables.
#pragma once

#include "load/reader.h"

// A list of rows, each a list of cells, without blank rows. NULL when the file cannot be read.
const Node *csv_read(Reader *reader, const char *path, Origin wanted_at);
