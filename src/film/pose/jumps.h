// Angles that leap between two frames.
#pragma once

#include "film/model/film.h"

typedef struct {
    int frame; // that the change arrives on
    int channel;
    double from, to;    // degrees
    const Track *cause; // that does most of it; NULL when a gait or a wave does
    const Key *key;     // of that track, which it leaps toward
    double wraps;       // the whole turns by which that key is out, or 0
} Jump;

// Finds an actor's first jumps, up to `most`, and returns how many. What a `hold` or a cut excuses
// is left out, and so are a jaw that a line drives and the rows of a table, unless they wrap.
int jumps_find(const Film *film, const Actor *actor, Jump *jumps, int most);
