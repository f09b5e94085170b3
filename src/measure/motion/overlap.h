// Collision detection: the penetration depth (EPA) of each actor's parts in other things. Its own
// parts count only under a declared limit, when their joints are not the same or neighbours, and
// they stand clear of each other with every angle at 0.
#pragma once

#include "measure/motion/colliders.h"

// Its own parts count only under a declared limit, when their joints are not the same or
// neighbours, and they stand clear of each other with every angle at 0.
typedef enum { OVERLAP_SET, OVERLAP_ACTORS, OVERLAP_SELF, OVERLAP_KINDS } OverlapKind;

typedef struct {
    double depth;   // m: the shortest move that would part them; 0 for none
    double allowed; // m, for these two; 0 with no overlap
    int frame, piece, other;
} Overlap;

// The worst of each kind for its limit, over the whole film: [actor × OVERLAP_KINDS + kind].
Overlap *overlaps_measure(Arena *arena, const Film *film, const Colliders *colliders, Pool *pool);
// The depth that any part of the actor is allowed when its film sets no limit, in metres.
double overlap_least_allowed(const Actor *actor);
