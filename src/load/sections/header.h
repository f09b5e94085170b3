// A film's title, rate, size and length.
#pragma once

#include "load/reader.h"

// A `duration` in frames, or 0 after a mistake. `usual` is in seconds, and `owner` is as "a card".
int read_frame_count(Reader *reader, const Node *node, double usual, const char *owner);
// Everything else that holds a time is read after this.
void load_header(Reader *reader, const Node *root);
