// Which frames a contact sheet or an onion skin shows.
#pragma once

#include "output/sequence/chunk.h"

enum { MOST_PICKS = 120 };

typedef struct {
    int frames[MOST_PICKS]; // rising
    int count;
    int key; // the index of the one that was asked for, or else of the middle one
} Picks;

// Each `count` is from 1 to MOST_PICKS. A short range or film gives fewer.

// Evenly spread, with the range's first frame and its last.
Picks picks_spread(FrameRange range, int count);
// `every` frames apart, from the range's start.
Picks picks_stepped(FrameRange range, int every, int count);
// `every` frames apart, with `frame` as near the middle as the film's ends allow.
Picks picks_round(const Film *film, int frame, int every, int count);

// The index of the pick nearest `frame`, or of the earlier of two.
int picks_nearest(const Picks *picks, int frame);
