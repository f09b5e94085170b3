// How far an actor's parts sink into other things.
#pragma once

#include "base/pool.h"
#include "film/film.h"

// Its own parts count only when their joints are not the same or neighbours, and they stand clear
// of each other with every angle at 0.
typedef enum { OVERLAP_SET, OVERLAP_ACTORS, OVERLAP_SELF, OVERLAP_KINDS } OverlapKind;

typedef struct {
    double depth; // m from the deepest point of `piece` to the surface of `other`; 0 for none
    int frame, piece, other;
} Overlap;

// The deepest of each kind, in every frame: [frame × OVERLAP_KINDS + kind].
Overlap *overlaps_measure(Arena *arena, const Film *film, int actor, Pool *pool);
