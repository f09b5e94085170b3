// Short labels, each tied by a line to a spot in a picture, which keep clear of one another.
#pragma once

#include "review/canvas/window.h"

enum { MOST_TAGS = 32 };

typedef struct {
    Spot spot;
    const char *text;
    Ink ink;
    bool lit; // dark words on the ink, and not the reverse
} Tag;

// In the order given, each takes a free place near its spot, and if it can, one over no pixel that
// is `busy`.
void tags_draw(Canvas canvas, const bool *busy, const Tag *tags, int count);
