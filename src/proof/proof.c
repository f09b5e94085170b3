#include "proof/proof.h"

#include "proof/claims.h"

#include <stdlib.h>

const char *basis_name(Basis basis) {
    static const char *const NAMES[] = {"measured", "structurally verified", "judged by eye",
                                        "unknown"};
    return NAMES[basis];
}

const char *topic_name(Topic topic) {
    static const char *const NAMES[] = {"Timing",  "Kinematics", "Planted feet", "Gait",
                                        "Overlap", "Sound",      "Not measured"};
    return NAMES[topic];
}

static ActorProof measure_actor(Arena *arena, const Film *film, const Footing *footing, int actor,
                                Pool *pool) {
    ActorProof measured = {.rigidity = rigidity_start(arena, film, actor)};
    Pose *pose = pose_create(film);
    for (int frame = 0; frame < film->frame_count; frame++) {
        pose_evaluate(pose, film_time(film, frame));
        rigidity_measure(&measured.rigidity, pose, frame);
    }
    pose_destroy(pose);
    measured.footfalls = footfalls_measure(arena, film, footing, actor);
    if (isfinite(film->proof.standards[actor].overlap))
        measured.overlaps = overlaps_measure(arena, film, actor, pool);
    return measured;
}

Proof proof_make(Arena *arena, const Trace *trace, const Score *score, Soundtrack *soundtrack,
                 Pool *pool) {
    const Film *film = trace->film;
    Proof proof = {film, timing_judge(arena, trace, score),
                   .actors = ARENA_NEW(arena, ActorProof, film->actor_count)};
    Footing *footing = footing_create(film);
    for (int i = 0; i < film->actor_count; i++)
        proof.actors[i] = measure_actor(arena, film, footing, i, pool);
    footing_destroy(footing);
    Touchdowns found = touchdowns_find(film);
    proof.touchdowns = arena_copy(arena, found.items, (size_t)found.count, sizeof *found.items);
    proof.touchdown_count = found.count;
    free(found.items);
    proof.hearing = hearing_of_film(arena, film, soundtrack);
    proof.sync = sync_match(arena, film, &proof.hearing, proof.touchdowns, proof.touchdown_count);
    claims_make(arena, &proof);
    return proof;
}
