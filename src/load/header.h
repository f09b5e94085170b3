// A film's title, rate, size and length.
#pragma once

#include "load/reader.h"

// Everything else that holds a time is read after this.
void load_header(Reader *reader, const Node *root);
