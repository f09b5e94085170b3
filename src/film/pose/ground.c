#include "film/pose/ground.h"

#include "core/base/memory.h"
#include "core/math/exact.h"
#include "film/shape/mesh.h"

#include <stdlib.h>

static const double SINKING_ALLOWANCE = 0.1; // m that a foot may be below a thin part's underside

typedef struct {
    int piece;
    const Solid *solid;
    Transform from_world;
    Vec3 reach;
    Mesh *carved;             // NULL for a smooth part
    Vec3 centre, world_reach; // of a box square to the world that holds it, with a little to spare
} GroundPiece;

struct Ground {
    GroundPiece *slabs;
    int count;
};

// In a slab's frame. A distance along it is metres below y = 0.
typedef struct {
    Vec3 origin, direction;
    double enter, leave;
} VerticalRay;

static Ground *create(const Film *film, bool marked_only) {
    Ground *ground = memory_alloc(1, sizeof *ground);
    ground->slabs = memory_alloc((size_t)film->set_count, sizeof *ground->slabs);
    for (int i = 0; i < film->set_count; i++) {
        const Part *part = film->pieces[i].part;
        if (marked_only && !part->ground)
            continue;
        Vec3 reach = mesh_reach(&part->solid);
        ground->slabs[ground->count++] =
            (GroundPiece){i,
                          &part->solid,
                          transform_inverse(&part->placement),
                          reach,
                          part->solid.facets_round ? mesh_create(&part->solid, 1) : NULL,
                          part->placement.origin,
                          vec_scale(transform_reach(&part->placement, reach), 1.001)};
    }
    return ground;
}

Ground *ground_create(const Film *film) {
    return create(film, true);
}

Ground *ground_create_drawn(const Film *film) {
    return create(film, false);
}

void ground_destroy(Ground *ground) {
    for (int i = 0; i < ground->count; i++)
        if (ground->slabs[i].carved)
            mesh_destroy(ground->slabs[i].carved);
    free(ground->slabs);
    free(ground);
}

// Keeps the stretch of the plumb line where normal · point <= limit.
static void clip(VerticalRay *plumb, Vec3 normal, double limit) {
    double room = limit - vec_dot(normal, plumb->origin), rate = vec_dot(normal, plumb->direction);
    if (rate > 0)
        plumb->leave = fmin(plumb->leave, room / rate);
    else if (rate < 0)
        plumb->enter = fmax(plumb->enter, room / rate);
    else if (room < 0)
        plumb->enter = INFINITY;
}

static void clip_to_box(VerticalRay *plumb, Vec3 reach) {
    for (int side = -1; side <= 1; side += 2) {
        clip(plumb, (Vec3){side, 0, 0}, reach.x);
        clip(plumb, (Vec3){0, side, 0}, reach.y);
        clip(plumb, (Vec3){0, 0, side}, reach.z);
    }
}

// A carved part is taken as convex, which it is unless it tapers strongly.
static void clip_to_facets(VerticalRay *plumb, const Mesh *mesh) {
    for (int i = 0; i < mesh->triangle_count; i++) {
        Vec3 normal = mesh_face_normal(mesh, i);
        clip(plumb, normal, vec_dot(normal, mesh_vertex(mesh, mesh->triangles[i][0])));
    }
}

// (|u|^(2/e) + |v|^(2/e))^(e/2), without overflow.
static double super_length(double u, double v, double exponent) {
    double larger = fmax(fabs(u), fabs(v)), smaller = fmin(fabs(u), fabs(v));
    return larger == 0
               ? 0
               : larger * exact_pow(1 + exact_pow(smaller / larger, 2 / exponent), exponent / 2);
}

// 0 on the surface and positive outside; convex along a line.
static double excess(const Solid *solid, const VerticalRay *plumb, double along) {
    Vec3 point = vec_add(plumb->origin, vec_scale(plumb->direction, along));
    double y = point.y / solid->size.y;
    double ahead = point.x + solid->size.x * solid->bulge; // of its axis; the set is never sheared
    double half = solid->size.x * (ahead > 0 ? 1 + solid->bulge : 1 - solid->bulge);
    double x = ahead / (half * (1 - solid->taper_x * y));
    double z = point.z / (solid->size.z * (1 - solid->taper_z * y));
    return super_length(super_length(x, z, solid->e2), y, solid->e1) - 1;
}

// Newton's steps from outside a convex solid never overshoot it, so a rise means a miss.
static void clip_to_surface(VerticalRay *plumb, const Solid *solid) {
    double nudge = (plumb->leave - plumb->enter) * 1e-6;
    for (int i = 0; i < 50 && plumb->enter <= plumb->leave; i++) {
        double outside = excess(solid, plumb, plumb->enter);
        if (outside < 1e-10)
            return;
        double fall = outside - excess(solid, plumb, plumb->enter + nudge);
        plumb->enter = fall > 0 ? plumb->enter + nudge * outside / fall : INFINITY;
    }
}

// Among the slabs whose underside and whose top are no higher than these.
static GroundLevel highest(const Ground *ground, Vec3 point, double underside, double top) {
    GroundLevel level = {0, -1};
    for (int i = 0; i < ground->count; i++) {
        const GroundPiece *slab = &ground->slabs[i];
        if (fabs(point.x - slab->centre.x) > slab->world_reach.x ||
            fabs(point.z - slab->centre.z) > slab->world_reach.z)
            continue;
        VerticalRay plumb = {transform_point(&slab->from_world, (Vec3){point.x, 0, point.z}),
                             transform_direction(&slab->from_world, (Vec3){0, -1, 0}), -INFINITY,
                             INFINITY};
        clip_to_box(&plumb, slab->reach);
        if (plumb.enter > plumb.leave || -plumb.leave > underside)
            continue;
        if (slab->carved)
            clip_to_facets(&plumb, slab->carved);
        else
            clip_to_surface(&plumb, slab->solid);
        if (plumb.enter <= plumb.leave && -plumb.enter <= top &&
            (level.piece < 0 || -plumb.enter > level.height))
            level = (GroundLevel){0 - plumb.enter, slab->piece};
    }
    return level;
}

GroundLevel ground_under(const Ground *ground, Vec3 point, double stature) {
    return highest(ground, point, point.y + SINKING_ALLOWANCE * stature, INFINITY);
}

GroundLevel ground_up_to(const Ground *ground, Vec3 point, double reach) {
    return highest(ground, point, point.y + reach, point.y + reach);
}
