// Everything that is measured of a film, and the claims that it bears out.
#pragma once

#include "pose/touchdown.h"
#include "proof/footfalls.h"
#include "proof/overlap.h"
#include "proof/rigidity.h"
#include "proof/sync.h"
#include "proof/timing.h"

// What a claim rests on.
typedef enum { BASIS_MEASURED, BASIS_STRUCTURAL, BASIS_BY_EYE, BASIS_UNKNOWN } Basis;

typedef enum {
    TOPIC_TIMING,
    TOPIC_KINEMATICS,
    TOPIC_FEET,
    TOPIC_GAIT,
    TOPIC_OVERLAP,
    TOPIC_SOUND,
    TOPIC_UNMEASURED,
    TOPIC_COUNT
} Topic;

// One row of a table. Its text is plain, and may hold a user's names.
typedef struct {
    Topic topic;
    Basis basis;
    const char *what, *found;
    const char *limit; // NULL where nothing is asked
    int frame;         // where it is worst, or -1
    bool fails;
} Claim;

typedef struct {
    Rigidity rigidity;
    Footfalls footfalls;
    const Overlap *overlaps; // NULL when the film sets no limit on them
} ActorProof;

typedef struct {
    const Film *film;
    Timing timing;
    ActorProof *actors;
    const Touchdown *touchdowns;
    int touchdown_count;
    Hearing hearing;
    Sync sync;
    Claim *claims; // in order of topic
    int claim_count;
    int check_count, failure_count; // claims with a limit, and those that fail it
} Proof;

Proof proof_make(Arena *arena, const Trace *trace, const Score *score, Soundtrack *soundtrack,
                 Pool *pool);

const char *basis_name(Basis basis);
const char *topic_name(Topic topic);
