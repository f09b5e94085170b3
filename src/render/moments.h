// The frames at which soft light is traced. Between two of them it is blended, by how far things
// have changed. For use inside render/ only.
#pragma once

#include "render/lattice.h"

typedef struct {
    Lattice lattice;
    float *standoffs; // as in Probes
    double *progress; // for each frame: all the change up to it
    int *frames;      // rising, from 0
    int count;
} Moments;

Moments *moments_create(const Stage *stage);
void moments_destroy(Moments *moments);

// The last moment that is not after `frame`, and the share of the way from it to the next.
int moments_find(const Moments *moments, int frame, double *share);
// Whether a piece is large enough to block and return soft light. Of the actors' pieces, only those
// as broad as a door are: the rest are left to occlusion, which follows them frame by frame.
bool moments_count_piece(const Lattice *lattice, const Film *film, int piece);
