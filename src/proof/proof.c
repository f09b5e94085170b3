#include "proof/proof.h"

#include "proof/claims.h"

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

// The measurements owe nothing to each other, so each is a job. Those of the actors come last.
enum { JOB_HEARING, JOB_ACTORS };

typedef struct {
    Proof *proof;
    Soundtrack *soundtrack;
    const Footing *footing;
    Pool *pool;
    Arena **arenas; // by job
} Measuring;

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

static void measure(void *context, int job, int worker) {
    (void)worker;
    const Measuring *measuring = context;
    Proof *proof = measuring->proof;
    Arena *arena = measuring->arenas[job] = arena_create();
    if (job == JOB_HEARING)
        proof->hearing = hearing_of_film(arena, proof->film, measuring->soundtrack);
    else
        proof->actors[job - JOB_ACTORS] = measure_actor(arena, proof->film, measuring->footing,
                                                        job - JOB_ACTORS, measuring->pool);
}

Proof proof_make(Arena *arena, const Trace *trace, const Score *score, Soundtrack *soundtrack,
                 Pool *pool) {
    const Film *film = trace->film;
    Proof proof = {film, timing_judge(arena, trace, score),
                   .actors = ARENA_NEW(arena, ActorProof, film->actor_count)};
    Footing *footing = footing_create(film);
    int jobs = JOB_ACTORS + film->actor_count;
    Measuring measuring = {&proof, soundtrack, footing, pool, ARENA_NEW(arena, Arena *, jobs)};
    pool_run(pool, jobs, measure, &measuring);
    for (int job = 0; job < jobs; job++)
        arena_absorb(arena, measuring.arenas[job]);
    footing_destroy(footing);
    Touchdowns found = soundtrack_touchdowns(soundtrack);
    proof.touchdowns = arena_copy(arena, found.items, (size_t)found.count, sizeof *found.items);
    proof.touchdown_count = found.count;
    proof.sync = sync_match(arena, film, &proof.hearing, proof.touchdowns, proof.touchdown_count);
    claims_make(arena, &proof);
    return proof;
}
