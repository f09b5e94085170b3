// The frames at which soft light is traced. Between two of them it is blended, by how far things
// have changed. Each stretch of the film has its own, so that an edit moves only those near it.
// For use inside render/ only.
#pragma once

#include "render/gi/probe_grid.h"

// Where a frame lies among the moments.
typedef struct {
    int moment;   // the last that is not after it
    double share; // of the way from that one to the next
} Between;

typedef struct {
    Lattice lattice;
    float *standoffs; // as in Probes
    Between *between; // for each frame
    int *frames;      // rising, from 0
    int count;
} Moments;

Moments *moments_create(const Stage *stage);
void moments_destroy(Moments *moments);

// Whether a piece is large enough to block and return soft light. Of the actors' pieces, only those
// as broad as a door are: the rest are left to occlusion, which follows them frame by frame.
bool moments_count_piece(const Lattice *lattice, const Film *film, int piece);
