#include "measure/motion/motion.h"

#include "core/base/memory.h"
#include "film/shape/collision.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

// With no declared limit, touching may go as deep as either share: of the figure's size, or of the
// part's least half-extent.
static const double FIGURE_SHARE = 0.02, PART_SHARE = 0.25;
enum { MEMO_BITS = 12, FRAMES_A_JOB = 16, MOST_SUBSTEPS = 64 };

// Whether two of an actor's pieces touch at rest. No piece is paired with itself, so 0 is empty.
typedef struct {
    int piece, other;
    bool touch;
} Memo;

typedef struct {
    Pose *before, *now, *between;
    int frame;
    Aabb *boxes;             // by piece: round it in both poses
    Aabb *actor_boxes;       // round those
    int *near, *near_actors; // room for every piece, and every actor
    Overlap *worst;
    Memo memos[1 << MEMO_BITS];
} OverlapWorker;

typedef struct {
    const Film *film;
    const Colliders *colliders;
    Pose *opening;   // the first frame
    Transform *rest; // by piece, with every angle at 0
    OverlapWorker *workers;
} OverlapSearch;

double overlap_least_allowed(const Actor *actor) {
    return FIGURE_SHARE * actor->size;
}

static double depth_between(const OverlapSearch *search, const Transform *places, int piece,
                            int other, double least) {
    Mesh *const *meshes = search->colliders->meshes;
    return epa_depth(meshes[piece], &places[piece], meshes[other], &places[other], least);
}

static bool touch_at_rest(const OverlapSearch *search, OverlapWorker *worker, int piece,
                          int other) {
    Memo *memo =
        &worker->memos[((uint32_t)piece << 16 | (uint32_t)other) * 2654435761U >> (32 - MEMO_BITS)];
    if (memo->piece != piece || memo->other != other)
        *memo = (Memo){piece, other, depth_between(search, search->rest, piece, other, 0) > 0};
    return memo->touch;
}

static const Actor *owner_of(const Film *film, int piece) {
    return film->pieces[piece].actor < 0 ? NULL : &film->actors[film->pieces[piece].actor];
}

static double thickness_of(const Film *film, int piece) {
    return vec_sorted(shape_size(&film->pieces[piece].part->shape)).x *
           film_piece_scale(film, piece);
}

// Of two actors, the one whose size says what touching is: a figure with feet before a prop, and
// else the smaller.
static bool sets_the_scale(const Actor *actor, const Actor *other) {
    if (!other || !actor->rig->foot_count != !other->rig->foot_count)
        return !other || actor->rig->foot_count;
    return actor->size <= other->size;
}

static double usual_allowance(const Film *film, int piece, int other) {
    int judged = sets_the_scale(owner_of(film, piece), owner_of(film, other)) ? piece : other;
    double allowed = fmax(overlap_least_allowed(owner_of(film, judged)),
                          PART_SHARE * thickness_of(film, judged));
    double sinking = film->proof.standards[film->pieces[piece].actor].depth.most;
    return film->pieces[other].part->ground && isfinite(sinking) ? fmax(allowed, sinking) : allowed;
}

// A prop may start the film set into something larger, as a boat is in water or a hat on a head.
static bool may_be_mounted(const Film *film, int piece, int other) {
    const Actor *actor = owner_of(film, piece), *second = owner_of(film, other);
    assert(actor);
    return !(second && second->size < actor->size ? second : actor)->rig->foot_count;
}

// By depth for what is allowed. Ties go to the first, so that threads make no difference.
static bool is_worse(const Overlap *a, const Overlap *b) {
    double excess = a->depth * b->allowed - b->depth * a->allowed;
    if (a->allowed == b->allowed || b->depth == 0)
        excess = a->depth - b->depth;
    if (excess != 0 || a->depth == 0)
        return excess > 0;
    return a->frame != b->frame   ? a->frame < b->frame
           : a->piece != b->piece ? a->piece < b->piece
                                  : a->other < b->other;
}

// Where a piece's middle is in another's frame, in metres.
static Vec3 relative_place(const Pose *pose, int piece, int other) {
    Transform inverse = transform_inverse(&pose->pieces[other]);
    return vec_scale(transform_point(&inverse, pose->pieces[piece].origin),
                     film_piece_scale(pose->film, other));
}

// Whether the straight line between two places in a piece's frame crosses its box, or nearly.
static bool crosses_box(Vec3 from, Vec3 to, Vec3 reach) {
    Ray ray = {from, vec_sub(to, from), 0, 1};
    ray_clip_to_box(&ray, reach);
    return ray.enter <= ray.leave;
}

// A quick piece can be on one side of a thin one in one frame, and beyond it in the next. So it is
// tried at moments between, each no further on than it is thick.
static double depth_in_passing(const OverlapSearch *search, OverlapWorker *worker, int piece,
                               int other, double allowed, double least) {
    const Film *film = search->film;
    if (!worker->frame || worker->before->shot != worker->now->shot)
        return 0;
    Vec3 from = relative_place(worker->before, piece, other);
    Vec3 to = relative_place(worker->now, piece, other);
    double thickness = thickness_of(film, piece), stride = fmax(thickness, allowed);
    Vec3 reach =
        vec_add(vec_scale(search->colliders->meshes[other]->reach, film_piece_scale(film, other)),
                (Vec3){thickness, thickness, thickness});
    if (vec_distance(from, to) <= stride || !crosses_box(from, to, reach))
        return 0;
    int steps = (int)fmin(ceil(vec_distance(from, to) / stride), MOST_SUBSTEPS);
    double deepest = 0;
    for (int step = 1; step < steps; step++) {
        pose_set_time(worker->between,
                      lerp(worker->before->time, worker->now->time, (double)step / steps),
                      worker->now->time);
        pose_place(worker->between, film->pieces[piece].actor);
        pose_place(worker->between, film->pieces[other].actor);
        deepest =
            fmax(deepest, depth_between(search, worker->between->pieces, piece, other, least));
    }
    return deepest;
}

static bool has_moved(const OverlapWorker *worker, int piece) {
    if (worker->before->hidden[piece]) // it has just appeared
        return true;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): other bits only cost a second look
    return memcmp(&worker->before->pieces[piece], &worker->now->pieces[piece], sizeof(Transform));
}

static bool is_excused(const OverlapSearch *search, OverlapWorker *worker, int piece, int other) {
    const Piece *a = &search->film->pieces[piece], *b = &search->film->pieces[other];
    const ActorLimits *standards = search->film->proof.standards;
    if (a->actor == b->actor)
        return other < piece ||
               rig_are_neighbours(owner_of(search->film, piece)->rig, a->part->joint,
                                  b->part->joint) ||
               touch_at_rest(search, worker, piece, other);
    return actor_limits_may_enter(&standards[a->actor], other) ||
           (b->actor >= 0 && actor_limits_may_enter(&standards[b->actor], piece));
}

static void try_pair(const OverlapSearch *search, OverlapWorker *worker, int piece, int other) {
    const Film *film = search->film;
    int actor = film->pieces[piece].actor, owner = film->pieces[other].actor;
    if (worker->now->hidden[piece] || worker->now->hidden[other] ||
        (worker->frame && !has_moved(worker, piece) && !has_moved(worker, other)) ||
        is_excused(search, worker, piece, other))
        return;
    OverlapKind kind = owner < 0 ? OVERLAP_SET : owner == actor ? OVERLAP_SELF : OVERLAP_ACTORS;
    Overlap *worst = &worker->worst[actor * OVERLAP_KINDS + (int)kind];
    double limit = film->proof.standards[actor].overlap.most;
    Overlap found = {0, isfinite(limit) ? limit : usual_allowance(film, piece, other),
                     worker->frame, piece, other};
    // Just under what would make it the worst.
    double least = 0.999 * worst->depth * (worst->allowed > 0 ? found.allowed / worst->allowed : 1);
    found.depth = depth_between(search, worker->now->pieces, piece, other, least);
    double passing =
        kind == OVERLAP_SELF || worker->before->hidden[piece] || worker->before->hidden[other]
            ? 0
            : depth_in_passing(search, worker, piece, other, found.allowed, least);
    // Between frames only a passage through is a fault: no viewer sees a graze there.
    if (passing > fmax(found.allowed, usual_allowance(film, piece, other)))
        found.depth = fmax(found.depth, passing);
    if (found.depth >= least && found.depth > 0 && !isfinite(limit) &&
        may_be_mounted(film, piece, other))
        found.depth =
            fmax(found.depth - depth_between(search, search->opening->pieces, piece, other, 0), 0);
    if (found.depth >= least && is_worse(&found, worst))
        *worst = found;
}

// In the order of the pieces.
static int gather_near(const OverlapSearch *search, OverlapWorker *worker, const BoxTree *actors,
                       int actor) {
    const Film *film = search->film;
    const Aabb *box = &worker->actor_boxes[actor];
    bool with_self = isfinite(film->proof.standards[actor].overlap.most);
    int count = box_tree_list(search->colliders->set, box, worker->near);
    for (int k = 0, owners = box_tree_list(actors, box, worker->near_actors); k < owners; k++) {
        const Actor *owner = &film->actors[worker->near_actors[k]];
        if (worker->near_actors[k] == actor && !with_self)
            continue;
        for (int other = owner->first_piece; other < owner->first_piece + owner->rig->part_count;
             other++)
            if (aabb_meet(box, &worker->boxes[other]))
                worker->near[count++] = other;
    }
    return count;
}

static void place_boxes(const OverlapSearch *search, OverlapWorker *worker) {
    const Film *film = search->film;
    for (int i = 0; i < film->actor_count; i++)
        worker->actor_boxes[i] = AABB_EMPTY;
    for (int i = film->set_count; i < film->piece_count; i++) {
        Aabb *whole = &worker->actor_boxes[film->pieces[i].actor];
        worker->boxes[i] =
            aabb_join(colliders_box(search->colliders, i, &worker->before->pieces[i]),
                      colliders_box(search->colliders, i, &worker->now->pieces[i]));
        *whole = aabb_join(*whole, worker->boxes[i]);
    }
}

static void search_frame(const OverlapSearch *search, OverlapWorker *worker) {
    const Film *film = search->film;
    place_boxes(search, worker);
    BoxTree *actors = box_tree_create(worker->actor_boxes, film->actor_count);
    for (int index = 0; index < film->actor_count; index++) {
        const Actor *actor = &film->actors[index];
        int count = gather_near(search, worker, actors, index);
        for (int piece = actor->first_piece; piece < actor->first_piece + actor->rig->part_count;
             piece++)
            for (int i = 0; i < count; i++)
                if (aabb_meet(&worker->boxes[piece], &worker->boxes[worker->near[i]]))
                    try_pair(search, worker, piece, worker->near[i]);
    }
    box_tree_destroy(actors);
}

static void start_worker(const OverlapSearch *search, OverlapWorker *worker) {
    const Film *film = search->film;
    worker->before = pose_create(film);
    worker->now = pose_create(film);
    worker->between = pose_create(film);
    worker->boxes = memory_alloc((size_t)film->piece_count, sizeof(Aabb));
    worker->actor_boxes = memory_alloc((size_t)film->actor_count, sizeof(Aabb));
    worker->near = memory_alloc((size_t)film->piece_count, sizeof(int));
    worker->near_actors = memory_alloc((size_t)film->actor_count, sizeof(int));
    worker->worst = memory_alloc((size_t)film->actor_count * OVERLAP_KINDS, sizeof(Overlap));
    for (int i = 0; i < film->set_count; i++)
        worker->boxes[i] = colliders_box(search->colliders, i, &worker->now->pieces[i]);
}

static void end_worker(const OverlapSearch *search, OverlapWorker *worker, Overlap *worst) {
    for (int i = 0; worker->worst && i < search->film->actor_count * OVERLAP_KINDS; i++)
        if (is_worse(&worker->worst[i], &worst[i]))
            worst[i] = worker->worst[i];
    pose_destroy(worker->before);
    pose_destroy(worker->now);
    pose_destroy(worker->between);
    free(worker->boxes);
    free(worker->actor_boxes);
    free(worker->near);
    free(worker->near_actors);
    free(worker->worst);
}

static void search_frames(void *user, int job, int worker_index) {
    const OverlapSearch *search = user;
    const Film *film = search->film;
    OverlapWorker *worker = &search->workers[worker_index];
    if (!worker->now)
        start_worker(search, worker);
    int first = job * FRAMES_A_JOB;
    pose_evaluate(worker->now, film_time(film, first ? first - 1 : 0));
    for (int frame = first; frame < first + FRAMES_A_JOB && frame < film->frame_count; frame++) {
        Pose *spare = worker->before;
        worker->before = worker->now;
        worker->now = spare;
        worker->frame = frame;
        pose_evaluate(worker->now, film_time(film, frame));
        search_frame(search, worker);
    }
}

static Transform *place_at_rest(Arena *arena, const Film *film) {
    Transform *pieces = ARENA_NEW(arena, Transform, film->piece_count);
    for (const Actor *actor = film->actors; actor < film->actors + film->actor_count; actor++) {
        const Rig *rig = actor->rig;
        Transform *joints = ARENA_NEW(arena, Transform, rig->joint_count);
        skeleton_place(actor, ARENA_NEW(arena, double, rig_axis_count(rig)), NULL, joints);
        for (int i = 0; i < rig->part_count; i++)
            pieces[actor->first_piece + i] =
                transform_compose(&joints[rig->parts[i].joint], &rig->parts[i].placement);
    }
    return pieces;
}

Overlap *overlaps_measure(Arena *arena, const Film *film, const Colliders *colliders, Pool *pool) {
    Arena *scratch = arena_create();
    Overlap *worst = ARENA_NEW(arena, Overlap, film->actor_count * OVERLAP_KINDS);
    OverlapSearch search = {film, colliders, pose_create_at(film, 0), place_at_rest(scratch, film),
                            ARENA_NEW(scratch, OverlapWorker, pool_size(pool))};
    pool_run(pool, (film->frame_count + FRAMES_A_JOB - 1) / FRAMES_A_JOB, search_frames, &search);
    for (int i = 0; i < pool_size(pool); i++)
        end_worker(&search, &search.workers[i], worst);
    pose_destroy(search.opening);
    arena_destroy(scratch);
    return worst;
}
