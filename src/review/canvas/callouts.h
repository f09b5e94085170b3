// Places for labels in a column on each side of a picture, as in an anatomical drawing: no label
// covers another or the subject, and no two leaders of one column cross.
#pragma once

#include "review/canvas/canvas.h"

#include <stdbool.h>

enum { CALLOUT_HEIGHT = 24 }; // pixels

typedef struct {
    Spot spot; // that it names
    Spot end;  // of its leader: the middle of the label's inner edge
    int index; // the caller's own
    bool on_right;
} Callout;

// The least height that holds them all.
static inline int callouts_height(int count) {
    return (count + 1) / 2 * CALLOUT_HEIGHT;
}

// Sorts them, and sets `end` and `on_right`. The columns' inner edges are at `left` and `right`,
// with every spot between them, and they run from 0 down to `height`.
void callouts_place(Callout *callouts, int count, double left, double right, double height);
