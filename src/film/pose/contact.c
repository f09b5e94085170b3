#include "film/pose/contact.h"

#include "core/base/memory.h"
#include "film/shape/collision.h"

#include <assert.h>
#include <stdlib.h>

static const double SOLE_TOLERANCE = 5e-5; // m
// The lowest point, and the rim of the sole, which may bridge a gap or meet a slope first.
static const Vec3 SOLE_DIRECTIONS[] = {
    {0, -1, 0}, {0.3, -1, 0.1}, {-0.3, -1, -0.1}, {-0.1, -1, 0.3}, {0.1, -1, -0.3}};

struct Footing {
    const Film *film;
    Ground *ground, *drawn;
    bool has_bare_floor;
    Mesh **soles; // by piece; NULL for one whose contact is never asked for
};

static double stature_of(const Footing *footing, int piece) {
    int actor = footing->film->pieces[piece].actor;
    return actor < 0 ? 1 : actor_stature(&footing->film->actors[actor]);
}

static void add_sole(Footing *footing, int piece) {
    if (!footing->soles[piece])
        footing->soles[piece] = shape_mesh(&footing->film->pieces[piece].part->shape,
                                           SOLE_TOLERANCE / film_piece_scale(footing->film, piece));
}

Footing *footing_create(const Film *film) {
    Footing *footing = memory_alloc(1, sizeof *footing);
    *footing = (Footing){film, ground_create(film), NULL, ground_is_bare_floor(film),
                         memory_alloc((size_t)film->piece_count, sizeof(Mesh *))};
    for (const Actor *actor = film->actors; actor < film->actors + film->actor_count; actor++)
        for (int i = 0; i < actor->rig->foot_count; i++)
            add_sole(footing, actor->first_piece + actor->rig->feet[i].part);
    for (int piece = 0; piece < film->piece_count; piece++)
        if (effects_knock_with(&film->effects, piece))
            add_sole(footing, piece);
    return footing;
}

Footing *footing_create_drawn(const Film *film) {
    Footing *footing = footing_create(film);
    footing->drawn = ground_create_drawn(film);
    return footing;
}

void footing_destroy(Footing *footing) {
    for (int i = 0; i < footing->film->piece_count; i++)
        mesh_destroy(footing->soles[i]);
    free(footing->soles);
    ground_destroy(footing->ground);
    if (footing->drawn)
        ground_destroy(footing->drawn);
    free(footing);
}

bool footing_has_bare_floor(const Footing *footing) {
    return footing->has_bare_floor;
}

Contact footing_contact(const Footing *footing, const Pose *pose, int actor, int foot) {
    const Actor *owner = &footing->film->actors[actor];
    return footing_piece_contact(footing, pose, owner->first_piece + owner->rig->feet[foot].part);
}

// A gap's edges bear a sole's lowest point, unless it is thin enough to have gone down between
// them.
static GroundLevel level_bearing(const Footing *footing, Vec3 lowest, double stature) {
    GroundLevel level = ground_bridged(footing->ground, lowest, stature);
    bool is_below = lowest.y < level.height - CONTACT_CLEARANCE * stature;
    return is_below ? ground_under(footing->ground, lowest, stature) : level;
}

Contact footing_piece_contact(const Footing *footing, const Pose *pose, int piece) {
    assert(footing->soles[piece]);
    double stature = stature_of(footing, piece);
    Contact nearest = {.ground = -1};
    for (int i = 0; i < COUNT_OF(SOLE_DIRECTIONS); i++) {
        Vec3 point = mesh_support(footing->soles[piece], &pose->pieces[piece], SOLE_DIRECTIONS[i]);
        GroundLevel level = i == 0 ? level_bearing(footing, point, stature)
                                   : ground_under(footing->ground, point, stature);
        Contact contact = {point.y - level.height, point, level.piece};
        // The plane y = 0 counts only when no part of the sole is over any ground.
        bool same_kind = (contact.ground < 0) == (nearest.ground < 0);
        if (i == 0 || (same_kind ? contact.clearance < nearest.clearance : contact.ground >= 0))
            nearest = contact;
    }
    return nearest;
}

GroundLevel footing_drawn_level(const Footing *footing, Vec3 point, double reach) {
    assert(footing->drawn);
    return ground_up_to(footing->drawn, point, reach);
}

static void keep_nearer(const Footing *footing, Contact *nearest, Vec3 point, double reach) {
    GroundLevel level = footing_drawn_level(footing, point, reach);
    if (level.piece >= 0 && point.y - level.height < nearest->clearance)
        *nearest = (Contact){point.y - level.height, point, level.piece};
}

Contact footing_drawn_contact(const Footing *footing, const Pose *pose, int actor, int foot) {
    const Actor *owner = &footing->film->actors[actor];
    int piece = owner->first_piece + owner->rig->feet[foot].part;
    Contact nearest = footing_piece_contact(footing, pose, piece);
    nearest.clearance =
        nearest.ground < 0 && !footing->has_bare_floor ? INFINITY : nearest.clearance;
    const Mesh *sole = footing->soles[piece];
    const Transform *place = &pose->pieces[piece];
    for (int i = 0; i < COUNT_OF(SOLE_DIRECTIONS); i++)
        keep_nearer(footing, &nearest, mesh_support(sole, place, SOLE_DIRECTIONS[i]),
                    planted_clearance(owner));
    // Only the middle of the sole counts as sunk, so that a toe against a kerb is not.
    Vec3 middle = pose_point(pose, actor, owner->rig->feet[foot].point);
    middle.y = fmax(middle.y, mesh_support(sole, place, (Vec3){0, -1, 0}).y);
    keep_nearer(footing, &nearest, middle, mesh_support(sole, place, (Vec3){0, 1, 0}).y - middle.y);
    return nearest;
}

static double radius_of(const Footing *footing, int piece) {
    return vec_length(footing->soles[piece]->reach) * film_piece_scale(footing->film, piece);
}

Contact footing_contact_against(const Footing *footing, const Pose *pose, int piece,
                                const bool *against) {
    Contact nearest = {.clearance = INFINITY, .ground = -1};
    for (int other = 0; other < footing->film->piece_count; other++) {
        if (!against[other])
            continue;
        const Transform *here = &pose->pieces[piece], *there = &pose->pieces[other];
        double reach = radius_of(footing, piece) + radius_of(footing, other);
        if (vec_distance(here->origin, there->origin) - reach >= nearest.clearance)
            continue;
        Gap gap = gjk_distance(footing->soles[piece], here, footing->soles[other], there);
        if (gap.distance < nearest.clearance)
            nearest = (Contact){gap.distance, gap.at, other};
    }
    return nearest;
}
