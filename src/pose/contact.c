#include "pose/contact.h"

#include "base/memory.h"
#include "pose/ground.h"
#include "shape/mesh.h"

#include <stdlib.h>

static const double SOLE_TOLERANCE = 5e-5; // m

struct Footing {
    const Film *film;
    Ground *ground;
    Mesh **soles; // by piece; NULL for one whose contact is never asked for
};

static void add_sole(Footing *footing, int piece) {
    const Piece *drawn = &footing->film->pieces[piece];
    if (!footing->soles[piece])
        footing->soles[piece] = mesh_create(
            &drawn->part->solid, SOLE_TOLERANCE / footing->film->actors[drawn->actor].scale);
}

Footing *footing_create(const Film *film) {
    Footing *footing = memory_alloc(1, sizeof *footing);
    *footing = (Footing){film, ground_create(film),
                         memory_alloc((size_t)film->piece_count, sizeof(Mesh *))};
    for (const Actor *actor = film->actors; actor < film->actors + film->actor_count; actor++)
        for (int i = 0; i < actor->rig->foot_count; i++)
            add_sole(footing, actor->first_piece + actor->rig->feet[i].part);
    for (int piece = film->set_count; piece < film->piece_count; piece++)
        if (effects_clatter_of(&film->effects, piece))
            add_sole(footing, piece);
    return footing;
}

void footing_destroy(Footing *footing) {
    for (int i = 0; i < footing->film->piece_count; i++)
        if (footing->soles[i])
            mesh_destroy(footing->soles[i]);
    free(footing->soles);
    ground_destroy(footing->ground);
    free(footing);
}

// The point of a placed mesh that lies furthest in a direction.
static Vec3 furthest_point(const Mesh *mesh, const Transform *placement, Vec3 direction) {
    Vec3 local = {vec_dot(placement->x, direction), vec_dot(placement->y, direction),
                  vec_dot(placement->z, direction)};
    uint32_t best = 0;
    double furthest = -INFINITY;
    for (uint32_t i = 0; i < (uint32_t)mesh->vertex_count; i++) {
        double along = vec_dot(mesh_vertex(mesh, i), local);
        if (along > furthest) {
            furthest = along;
            best = i;
        }
    }
    return transform_point(placement, mesh_vertex(mesh, best));
}

Contact footing_contact(const Footing *footing, const Pose *pose, int actor, int foot) {
    const Actor *owner = &footing->film->actors[actor];
    return footing_piece_contact(footing, pose, owner->first_piece + owner->rig->feet[foot].part);
}

Contact footing_piece_contact(const Footing *footing, const Pose *pose, int piece) {
    // The lowest point, and the rim of the sole, which may bridge a gap or meet a slope first.
    static const Vec3 DIRECTIONS[] = {
        {0, -1, 0}, {0.3, -1, 0.1}, {-0.3, -1, -0.1}, {-0.1, -1, 0.3}, {0.1, -1, -0.3}};
    Contact nearest = {.ground = -1};
    for (int i = 0; i < COUNT_OF(DIRECTIONS); i++) {
        Vec3 point = furthest_point(footing->soles[piece], &pose->pieces[piece], DIRECTIONS[i]);
        GroundLevel level = ground_under(footing->ground, point);
        Contact contact = {point.y - level.height, point, level.piece};
        // The plane y = 0 counts only when no part of the sole is over any ground.
        bool same_kind = (contact.ground < 0) == (nearest.ground < 0);
        if (i == 0 || (same_kind ? contact.clearance < nearest.clearance : contact.ground >= 0))
            nearest = contact;
    }
    return nearest;
}
