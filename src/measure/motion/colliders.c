#include "measure/motion/motion.h"

#include "core/base/memory.h"
#include "film/shape/collision.h"

#include <stdlib.h>

static const double TOLERANCE = 0.0005;      // m, on a figure of ordinary size
static const double LARGE_TOLERANCE = 0.002; // of a large part's size

typedef struct {
    const Film *film;
    Mesh **meshes;
} ColliderMeshing;

static void make_mesh(void *user, int piece, int worker) {
    (void)worker;
    const ColliderMeshing *meshing = user;
    const Film *film = meshing->film;
    const Shape *shape = &film->pieces[piece].part->shape;
    int actor = film->pieces[piece].actor;
    double tolerance = TOLERANCE * (actor < 0 ? 1 : actor_stature(&film->actors[actor]));
    meshing->meshes[piece] =
        shape_mesh(shape, fmax(tolerance / film_piece_scale(film, piece),
                               LARGE_TOLERANCE * vec_length(shape_size(shape))));
}

Colliders colliders_create(const Film *film, Pool *pool) {
    ColliderMeshing meshing = {film, memory_alloc((size_t)film->piece_count, sizeof(Mesh *))};
    pool_run(pool, film->piece_count, make_mesh, &meshing);
    Colliders colliders = {meshing.meshes, film->piece_count, NULL};
    Aabb *boxes = memory_alloc((size_t)film->set_count, sizeof *boxes);
    for (int i = 0; i < film->set_count; i++)
        boxes[i] = colliders_box(&colliders, i, &film->pieces[i].part->placement);
    colliders.set = box_tree_create(boxes, film->set_count);
    free(boxes);
    return colliders;
}

void colliders_destroy(Colliders *colliders) {
    for (int i = 0; i < colliders->count; i++)
        mesh_destroy(colliders->meshes[i]);
    free(colliders->meshes);
    box_tree_destroy(colliders->set);
}

Aabb colliders_box(const Colliders *colliders, int piece, const Transform *placement) {
    Vec3 reach = transform_reach(placement, colliders->meshes[piece]->reach);
    return (Aabb){vec_sub(placement->origin, reach), vec_add(placement->origin, reach)};
}

bool colliders_rests_on(const Colliders *colliders, const Pose *pose, int piece, int other,
                        double drop) {
    Transform lowered = pose->pieces[piece];
    lowered.origin.y -= drop;
    const Transform *there = &pose->pieces[other];
    Aabb box = colliders_box(colliders, piece, &lowered);
    Aabb other_box = colliders_box(colliders, other, there);
    const Mesh *mesh = colliders->meshes[piece], *other_mesh = colliders->meshes[other];
    if (!aabb_meet(&box, &other_box) ||
        gjk_distance(mesh, &lowered, other_mesh, there).distance > 0)
        return false;
    if (pose->film->pieces[other].actor >= 0)
        return true;
    // A wall that it touches already is no support: going down takes it no deeper into that.
    double depth = epa_depth(mesh, &pose->pieces[piece], other_mesh, there, 0);
    return fabs(epa_depth(mesh, &lowered, other_mesh, there, 0) - depth) > 0.01 * drop;
}
