#include "proof/overlap.h"

#include "base/memory.h"
#include "pose/pose.h"
#include "pose/skeleton.h"
#include "shape/mesh.h"

#include <stdlib.h>

static const double MESH_TOLERANCE = 0.0005; // m; or the share below of a large part's size
static const double LARGE_TOLERANCE = 0.002;
static const double PROBE_SPACING = 0.01; // m along each edge
enum { MOST_PROBES_AN_EDGE = 40 };

typedef struct {
    Vec3 normal;
    double distance;
} Face;

// A piece, taken as convex, in its own frame.
typedef struct {
    Face *faces;
    int face_count;
    Vec3 reach;
    Vec3 *probes; // points on its edges; only for the actor's own pieces
    int probe_count;
} Hull;

typedef struct {
    const Film *film;
    int actor;
    Hull *hulls;     // by piece
    Transform *rest; // of the actor's parts, with every angle at 0
    Overlap *found;
} Survey;

static void add_probes(Arena *arena, const Mesh *mesh, double spacing, Hull *hull) {
    Vec3 *probes = NULL;
    size_t capacity = 0, count = 0;
    for (int i = 0; i < 3 * mesh->triangle_count; i++) {
        uint32_t from = mesh->triangles[i / 3][i % 3], to = mesh->triangles[i / 3][(i + 1) % 3];
        if (from > to) // a closed mesh has each edge once in each direction
            continue;
        Vec3 start = mesh_vertex(mesh, from), end = mesh_vertex(mesh, to);
        int steps = (int)fmin(vec_distance(start, end) / spacing + 1, MOST_PROBES_AN_EDGE);
        probes = memory_grow(probes, &capacity, count + (size_t)steps, sizeof *probes);
        for (int step = 1; step < steps; step++)
            probes[count++] = vec_lerp(start, end, (double)step / steps);
    }
    probes = memory_grow(probes, &capacity, count + (size_t)mesh->vertex_count, sizeof *probes);
    for (int i = 0; i < mesh->vertex_count; i++)
        probes[count++] = mesh_vertex(mesh, (uint32_t)i);
    hull->probes = arena_copy(arena, probes, count, sizeof *probes);
    hull->probe_count = (int)count;
    free(probes);
}

static Hull hull_make(Arena *arena, const Solid *solid, double scale, bool with_probes) {
    Mesh *mesh =
        mesh_create(solid, fmax(MESH_TOLERANCE / scale, LARGE_TOLERANCE * vec_length(solid->size)));
    Hull hull = {ARENA_NEW(arena, Face, mesh->triangle_count), .reach = mesh->reach};
    for (int i = 0; i < mesh->triangle_count; i++) {
        Vec3 normal = mesh_face_normal(mesh, i);
        if (vec_length(normal) > 0)
            hull.faces[hull.face_count++] =
                (Face){normal, vec_dot(normal, mesh_vertex(mesh, mesh->triangles[i][0]))};
    }
    if (with_probes)
        add_probes(arena, mesh, PROBE_SPACING / scale, &hull);
    mesh_destroy(mesh);
    return hull;
}

static double depth_in_box(Vec3 reach, Vec3 point) {
    double x = reach.x - fabs(point.x), y = reach.y - fabs(point.y), z = reach.z - fabs(point.z);
    return x < y ? (x < z ? x : z) : (y < z ? y : z);
}

// The depth of the deepest probe of one piece in another, in metres, or `least` if that is more.
static double depth_in(const Hull *hull, const Transform *place, const Hull *other,
                       const Transform *other_place, double least) {
    Transform inverse = transform_inverse(other_place), into = transform_compose(&inverse, place);
    double scale = vec_length(other_place->x), deepest = least / scale;
    if (depth_in_box(other->reach, into.origin) + vec_length(hull->reach) * vec_length(into.x) <=
        deepest)
        return least;
    bool is_deeper = false;
    for (int i = 0; i < hull->probe_count; i++) {
        Vec3 probe = transform_point(&into, hull->probes[i]);
        double depth = depth_in_box(other->reach, probe);
        for (int j = 0; j < other->face_count && depth > deepest; j++)
            depth = fmin(depth, other->faces[j].distance - vec_dot(other->faces[j].normal, probe));
        if (depth > deepest) {
            deepest = depth;
            is_deeper = true;
        }
    }
    return is_deeper ? deepest * scale : least;
}

static bool are_neighbours(const Rig *rig, const Part *a, const Part *b) {
    return a->joint == b->joint || rig->joints[a->joint].parent == b->joint ||
           rig->joints[b->joint].parent == a->joint;
}

static bool touch_at_rest(const Survey *survey, int piece, int other) {
    int first = survey->film->actors[survey->actor].first_piece;
    const Hull *a = &survey->hulls[piece], *b = &survey->hulls[other];
    const Transform *at_a = &survey->rest[piece - first], *at_b = &survey->rest[other - first];
    return depth_in(a, at_a, b, at_b, 0) > 0 || depth_in(b, at_b, a, at_a, 0) > 0;
}

// A quick test, by the ball round `piece` against the world-aligned box round `other`.
static bool are_far_apart(const Survey *survey, const Pose *pose, int piece, double radius,
                          int other) {
    const Transform *place = &pose->pieces[other];
    Vec3 reach = survey->hulls[other].reach,
         apart = vec_sub(pose->pieces[piece].origin, place->origin);
    return fabs(apart.x) > radius + fabs(place->x.x) * reach.x + fabs(place->y.x) * reach.y +
                               fabs(place->z.x) * reach.z ||
           fabs(apart.z) > radius + fabs(place->x.z) * reach.x + fabs(place->y.z) * reach.y +
                               fabs(place->z.z) * reach.z;
}

static void survey_frame(void *context, int frame, int worker) {
    (void)worker;
    const Survey *survey = context;
    const Film *film = survey->film;
    const Actor *actor = &film->actors[survey->actor];
    Pose *pose = pose_create(film);
    pose_evaluate(pose, film_time(film, frame));
    for (int piece = actor->first_piece; piece < actor->first_piece + actor->rig->part_count;
         piece++) {
        double radius = vec_length(survey->hulls[piece].reach) * actor->scale;
        for (int other = 0; other < film->piece_count; other++) {
            int owner = film->pieces[other].actor;
            OverlapKind kind = owner < 0                ? OVERLAP_SET
                               : owner == survey->actor ? OVERLAP_SELF
                                                        : OVERLAP_ACTORS;
            if (are_far_apart(survey, pose, piece, radius, other) ||
                (kind == OVERLAP_SELF &&
                 are_neighbours(actor->rig, film->pieces[piece].part, film->pieces[other].part)))
                continue;
            Overlap *deepest = &survey->found[(size_t)frame * OVERLAP_KINDS + kind];
            double depth = depth_in(&survey->hulls[piece], &pose->pieces[piece],
                                    &survey->hulls[other], &pose->pieces[other], deepest->depth);
            if (depth > deepest->depth &&
                !(kind == OVERLAP_SELF && touch_at_rest(survey, piece, other)))
                *deepest = (Overlap){depth, frame, piece, other};
        }
    }
    pose_destroy(pose);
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
    Survey survey = {film, actor, ARENA_NEW(scratch, Hull, film->piece_count),
                     place_at_rest(scratch, &film->actors[actor]),
                     ARENA_NEW(arena, Overlap, (size_t)film->frame_count * OVERLAP_KINDS)};
    for (int i = 0; i < film->piece_count; i++) {
        int owner = film->pieces[i].actor;
        survey.hulls[i] = hull_make(scratch, &film->pieces[i].part->solid,
                                    owner < 0 ? 1 : film->actors[owner].scale, owner == actor);
    }
    pool_run(pool, film->frame_count, survey_frame, &survey);
    arena_destroy(scratch);
    return survey.found;
}
