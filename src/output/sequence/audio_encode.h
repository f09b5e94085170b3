// The sound of a plan as AAC: read from the cache, or else mixed, encoded and kept there. It comes
// a chunk's worth at a time, so memory does not grow with its length.
#pragma once

#include "reel/plan.h"
#include "sound/soundtrack.h"

// For one thread at a time.
typedef struct Dub Dub;

// `lent` is the film's soundtrack, for a caller that will read the mix again; or NULL.
Dub *dub_create(const Plan *plan, Store *store, Soundtrack *lent);
void dub_destroy(Dub *dub);

bool dub_is_reused(const Dub *dub);
// Fills zeroed `sound` with the packets that go with a chunk. Ask for each chunk in turn.
bool dub_chunk(Dub *dub, int chunk, Packets *sound, Error *error);
