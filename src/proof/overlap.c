#include "proof/overlap.h"

#include "base/memory.h"
#include "pose/pose.h"
#include "pose/skeleton.h"
#include "proof/hull.h"

#include <stdlib.h>

enum { MEMO_BITS = 12 };

// Whether two of the actor's pieces touch at rest. No piece is paired with itself, so 0 is empty.
typedef struct {
    int piece, other;
    bool touch;
} Memo;

typedef struct {
    Pose *pose;
    Vec3 *reaches; // by piece, along the world's axes, with a little to spare
    Memo memos[1 << MEMO_BITS];
} Worker;

typedef struct {
    const Film *film;
    int actor;
    Hull *hulls;     // by piece
    Transform *rest; // of the actor's parts, with every angle at 0
    Overlap *found;
    Worker *workers;
} Survey;

static bool touch_at_rest(const Survey *survey, Worker *worker, int piece, int other) {
    Memo *memo =
        &worker->memos[((uint32_t)piece << 16 | (uint32_t)other) * 2654435761U >> (32 - MEMO_BITS)];
    if (memo->piece == piece && memo->other == other)
        return memo->touch;
    int first = survey->film->actors[survey->actor].first_piece;
    const Hull *a = &survey->hulls[piece], *b = &survey->hulls[other];
    const Transform *at_a = &survey->rest[piece - first], *at_b = &survey->rest[other - first];
    *memo =
        (Memo){piece, other,
               hull_depth_in(a, at_a, b, at_b, 0) > 0 || hull_depth_in(b, at_b, a, at_a, 0) > 0};
    return memo->touch;
}

// A quick test, by the world-aligned boxes round them.
static bool are_far_apart(const Worker *worker, int piece, int other) {
    Vec3 reach = vec_add(worker->reaches[piece], worker->reaches[other]);
    Vec3 apart = vec_sub(worker->pose->pieces[piece].origin, worker->pose->pieces[other].origin);
    return (fabs(apart.x) > reach.x) | (fabs(apart.y) > reach.y) | (fabs(apart.z) > reach.z);
}

static void survey_frame(void *context, int frame, int worker_index) {
    const Survey *survey = context;
    const Film *film = survey->film;
    const Actor *actor = &film->actors[survey->actor];
    Worker *worker = &survey->workers[worker_index];
    if (!worker->pose) {
        worker->pose = pose_create(film);
        worker->reaches = memory_alloc((size_t)film->piece_count, sizeof(Vec3));
    }
    Pose *pose = worker->pose;
    pose_evaluate(pose, film_time(film, frame));
    for (int i = 0; i < film->piece_count; i++)
        worker->reaches[i] =
            vec_scale(transform_reach(&pose->pieces[i], survey->hulls[i].reach), 1.001);
    for (int piece = actor->first_piece; piece < actor->first_piece + actor->rig->part_count;
         piece++) {
        for (int other = 0; other < film->piece_count; other++) {
            if (are_far_apart(worker, piece, other))
                continue;
            int owner = film->pieces[other].actor;
            OverlapKind kind = owner < 0                ? OVERLAP_SET
                               : owner == survey->actor ? OVERLAP_SELF
                                                        : OVERLAP_ACTORS;
            if (kind == OVERLAP_SELF &&
                (rig_are_neighbours(actor->rig, film->pieces[piece].part->joint,
                                    film->pieces[other].part->joint) ||
                 touch_at_rest(survey, worker, piece, other)))
                continue;
            Overlap *deepest = &survey->found[(size_t)frame * OVERLAP_KINDS + kind];
            double depth =
                hull_depth_in(&survey->hulls[piece], &pose->pieces[piece], &survey->hulls[other],
                              &pose->pieces[other], deepest->depth);
            if (depth > deepest->depth)
                *deepest = (Overlap){depth, frame, piece, other};
        }
    }
}

static Transform *place_at_rest(Arena *arena, const Actor *actor) {
    const Rig *rig = actor->rig;
    Transform *joints = ARENA_NEW(arena, Transform, rig->joint_count);
    Transform *parts = ARENA_NEW(arena, Transform, rig->part_count);
    skeleton_place(actor, ARENA_NEW(arena, double, rig_axis_count(rig)), NULL, joints);
    for (int i = 0; i < rig->part_count; i++)
        parts[i] = transform_compose(&joints[rig->parts[i].joint], &rig->parts[i].placement);
    return parts;
}

Overlap *overlaps_measure(Arena *arena, const Film *film, int actor, Pool *pool) {
    Arena *scratch = arena_create();
    Survey survey = {film,
                     actor,
                     ARENA_NEW(scratch, Hull, film->piece_count),
                     place_at_rest(scratch, &film->actors[actor]),
                     ARENA_NEW(arena, Overlap, (size_t)film->frame_count * OVERLAP_KINDS),
                     ARENA_NEW(scratch, Worker, pool_size(pool))};
    for (int i = 0; i < film->piece_count; i++) {
        survey.hulls[i] = hull_make(scratch, &film->pieces[i].part->solid,
                                    film_piece_scale(film, i), film->pieces[i].actor == actor);
    }
    pool_run(pool, film->frame_count, survey_frame, &survey);
    for (int i = 0; i < pool_size(pool); i++) {
        pose_destroy(survey.workers[i].pose);
        free(survey.workers[i].reaches);
    }
    arena_destroy(scratch);
    return survey.found;
}
