#include "measure/proof/proof.h"

#include "measure/proof/claims.h"
#include "measure/trace/trace.h"
#include "render/frame/renderer.h"

#include <inttypes.h>

enum { LOOKS_FOR_LIGHT = 16 }; // frames, evenly spread

const char *claim_status_name(ClaimStatus status) {
    static const char *const NAMES[] = {"reported",     "holds",       "fails",   "waived",
                                        "not measured", "out of date", "not tied"};
    return NAMES[status];
}

const char *basis_name(Basis basis) {
    static const char *const NAMES[] = {"measured", "structurally verified", "judged by eye",
                                        "unknown"};
    return NAMES[basis];
}

const char *topic_name(Topic topic) {
    static const char *const NAMES[] = {"Timing",  "Picture", "Kinematics", "Planted feet", "Gait",
                                        "Actions", "Overlap", "Sound",      "Not measured"};
    return NAMES[topic];
}

// The measurements owe nothing to each other, so each is a job. Those of the actors come last.
enum { JOB_HEARING, JOB_PICTURE, JOB_OVERLAPS, JOB_ACTORS };

typedef struct {
    Proof *proof;
    const Trace *trace;
    Soundtrack *soundtrack;
    Footing *footing;
    Colliders colliders;
    Pool *pool;
    Arena **arenas; // by job
    Pose **poses;   // by worker, for its actors
    const Overlap *overlaps;
} Measuring;

static void measure_actor(Arena *arena, const Measuring *measuring, int actor, int worker) {
    const Film *film = measuring->proof->film;
    ActorProof *measured = &measuring->proof->actors[actor];
    measured->rigidity = rigidity_start(arena, film, actor);
    if (!measuring->poses[worker])
        measuring->poses[worker] = pose_create(film);
    Pose *pose = measuring->poses[worker];
    for (int frame = 0; frame < film->frame_count; frame++) {
        pose_evaluate_only(pose, actor, film_time(film, frame));
        rigidity_measure(&measured->rigidity, pose, frame);
    }
    measured->footfalls = footfalls_measure(arena, pose, measuring->footing, actor);
    measured->support =
        support_measure(pose, measuring->footing, &measuring->colliders, &measured->footfalls);
    measured->cycles = cycles_measure(arena, film, &measured->footfalls);
    measured->actions = actions_measure(arena, pose, &measuring->colliders, actor);
    measured->excess = limits_exceeded(film, &film->actors[actor], (Tracks){0});
    measured->snap_count = jumps_find(film, &film->actors[actor], measured->snaps, MOST_SNAPS);
}

static int find_lit_frame(const Trace *trace) {
    for (int look = 0; look < LOOKS_FOR_LIGHT; look++) {
        int place = (look + LOOKS_FOR_LIGHT / 2) % LOOKS_FOR_LIGHT; // films fade in
        int frame = (int)((int64_t)place * trace->film->frame_count / LOOKS_FOR_LIGHT);
        if (!viewer_sees_black(trace->viewer, frame))
            return frame;
    }
    return -1;
}

static bool has_unseen_cast(Arena *arena, const Film *film, RenderContext *context) {
    const bool *unseen = presence_find_unseen(arena, film, context, true);
    for (int i = 0; i < film->actor_count; i++)
        if (film->actors[i].rig->part_count && !unseen[i])
            return false;
    return film->piece_count > film->set_count;
}

// Of all that the frames are drawn from, at the film's own size. One frame's pixels stand for the
// renderer that draws them.
static const char *fingerprint_frames(Arena *arena, const Trace *trace, RenderContext *context,
                                      const Statement *statement) {
    int first = statement->first_frame, end = statement->end_frame;
    Digest digest = {0};
    digest_fingerprint(&digest, context_fingerprint(context, first, end));
    digest_int(&digest, (int64_t)viewer_hash(trace->viewer, first + (end - first) / 2));
    return arena_format(arena, "%016" PRIx64, digest_finish(&digest).low);
}

static void measure_picture(Arena *arena, const Measuring *measuring) {
    Proof *proof = measuring->proof;
    Statements statements = proof->film->proof.by_eye;
    proof->lit_frame = find_lit_frame(measuring->trace);
    const char **fingerprints = ARENA_NEW(arena, const char *, statements.count);
    RenderContext *context = context_create(proof->film, (RenderOptions){0});
    proof->cast_unseen = has_unseen_cast(arena, proof->film, context);
    for (int i = 0; i < statements.count; i++) {
        const Statement *statement = &statements.items[i];
        fingerprints[i] = i && statement->first_frame == statement[-1].first_frame &&
                                  statement->end_frame == statement[-1].end_frame
                              ? fingerprints[i - 1]
                              : fingerprint_frames(arena, measuring->trace, context, statement);
    }
    context_destroy(context);
    proof->fingerprints = fingerprints;
}

static void measure(void *user, int job, int worker) {
    Measuring *measuring = user;
    Proof *proof = measuring->proof;
    Arena *arena = measuring->arenas[job] = arena_create();
    if (job == JOB_HEARING)
        proof->hearing = hearing_of_film(arena, proof->film, measuring->soundtrack);
    else if (job == JOB_PICTURE)
        measure_picture(arena, measuring);
    else if (job == JOB_OVERLAPS)
        measuring->overlaps =
            overlaps_measure(arena, proof->film, &measuring->colliders, measuring->pool);
    else
        measure_actor(arena, measuring, job - JOB_ACTORS, worker);
}

Proof proof_make(Arena *arena, const Trace *trace, const Score *score, Soundtrack *soundtrack,
                 Pool *pool) {
    const Film *film = trace->film;
    Proof proof = {
        film, timing_judge(arena, trace, score),
        arena_copy(arena, trace->onsets, (size_t)film->measures.measure_count, sizeof(Onset)),
        .actors = ARENA_NEW(arena, ActorProof, film->actor_count)};
    int jobs = JOB_ACTORS + film->actor_count;
    Measuring measuring = {&proof,
                           trace,
                           soundtrack,
                           footing_create_drawn(film),
                           colliders_create(film, pool),
                           pool,
                           .arenas = ARENA_NEW(arena, Arena *, jobs),
                           ARENA_NEW(arena, Pose *, pool_size(pool))};
    pool_run(pool, jobs, measure, &measuring);
    for (int i = 0; i < pool_size(pool); i++)
        pose_destroy(measuring.poses[i]);
    for (int job = 0; job < jobs; job++)
        arena_absorb(arena, measuring.arenas[job]);
    for (int i = 0; i < film->actor_count; i++)
        proof.actors[i].overlaps = &measuring.overlaps[(size_t)i * OVERLAP_KINDS];
    footing_destroy(measuring.footing);
    colliders_destroy(&measuring.colliders);
    Touchdowns found = soundtrack_touchdowns(soundtrack);
    proof.touchdowns = arena_copy(arena, found.items, (size_t)found.count, sizeof *found.items);
    proof.touchdown_count = found.count;
    proof.sync = sync_match(arena, film, &proof.hearing, proof.touchdowns, proof.touchdown_count);
    claims_make(arena, &proof);
    return proof;
}
