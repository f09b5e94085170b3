// The ways that a figure's named points go across a picture, from the first pick to the last.
#pragma once

#include "review/aim.h"
#include "review/tags.h"

enum { MOST_TRAILS = 5 };

// Draws those that go furthest, with a dot at each pick in that pick's ink, and gives a tag that
// names each. Returns their number. The film's camera must be still.
int trails_draw(Canvas canvas, Arena *arena, const Film *film, const Figure *figure,
                const Picks *picks, const Ink *inks, Tag tags[MOST_TRAILS]);
