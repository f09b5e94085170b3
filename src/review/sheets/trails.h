// The ways that a figure's named points go across a picture, from the first pick to the last.
#pragma once

#include "review/canvas/tags.h"
#include "review/sheets/framing.h"

enum { MOST_TRAILS = 6 };

typedef struct {
    Tag names[MOST_TRAILS]; // the longest first
    int count;
    const Spot *dots; // of the longest, at each pick; not a number when out of the picture
} Trails;

// Draws those that go furthest, but only one on a joint and its neighbours, with a dot at each pick
// in that pick's ink. The film's camera must be still.
Trails trails_draw(Canvas canvas, Arena *arena, const Film *film, const Figure *figure,
                   const Picks *picks, const Ink *inks);
