// Short labels, each tied by a line to a spot in a picture, which keep clear of one another.
#pragma once

#include "review/window.h"

enum { MOST_TAGS = 32 };

typedef struct {
    Spot spot;
    const char *text;
    Ink ink;
    bool lit; // dark words on the ink, and not the reverse
} Tag;

// Each takes the free place nearest its spot, above it if it can, in the order given.
void tags_draw(Canvas canvas, const Tag *tags, int count);
