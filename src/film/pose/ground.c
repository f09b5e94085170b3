#include "film/pose/contact.h"

#include "core/base/memory.h"
#include "core/math/box_tree.h"

#include <stdlib.h>

static const double SINKING_ALLOWANCE = 0.1; // m that a foot may be below a thin part's underside
static const double WIDEST_GAP = 0.02;       // m at a stature of 1
static const double LEAST_GAP_DEPTH = 1e-4;  // m
enum { BAR_PLACES = 5 };

typedef struct {
    int piece;
    const Shape *shape;
    Transform from_world;
    Vec3 reach;
    Mesh *mesh; // that rays are cast at, or NULL
} GroundPiece;

struct Ground {
    GroundPiece *pieces;
    int count;
    BoxTree *tree; // of boxes that hold them, with a little to spare
};

static Ground *create(const Film *film, bool marked_only) {
    Ground *ground = memory_alloc(1, sizeof *ground);
    ground->pieces = memory_alloc((size_t)film->set_count, sizeof *ground->pieces);
    Aabb *boxes = memory_alloc((size_t)film->set_count, sizeof *boxes);
    for (int i = 0; i < film->set_count; i++) {
        const Part *part = film->pieces[i].part;
        if (marked_only && !part->ground)
            continue;
        Vec3 reach = shape_bounds(&part->shape);
        Vec3 half = vec_scale(transform_reach(&part->placement, reach), 1.001);
        boxes[ground->count] =
            (Aabb){vec_sub(part->placement.origin, half), vec_add(part->placement.origin, half)};
        ground->pieces[ground->count++] = (GroundPiece){
            i, &part->shape, transform_inverse(&part->placement), reach,
            shape_ray_mesh(&part->shape, part->ground ? FINE_RAY_MESH : COARSE_RAY_MESH)};
    }
    ground->tree = box_tree_create(boxes, ground->count);
    free(boxes);
    return ground;
}

Ground *ground_create(const Film *film) {
    return create(film, true);
}

Ground *ground_create_drawn(const Film *film) {
    return create(film, false);
}

bool ground_is_bare_floor(const Film *film) {
    bool is_stood_on = !film->set_count;
    for (int i = 0; i < film->set_count; i++) {
        const Part *part = film->pieces[i].part;
        double bottom = part->placement.origin.y -
                        transform_reach(&part->placement, shape_size(&part->shape)).y;
        if (bottom < -CONTACT_CLEARANCE)
            return false;
        is_stood_on = is_stood_on || (part->ground && bottom <= CONTACT_CLEARANCE &&
                                      part->placement.origin.y > CONTACT_CLEARANCE);
    }
    return is_stood_on;
}

void ground_destroy(Ground *ground) {
    for (int i = 0; i < ground->count; i++)
        mesh_destroy(ground->pieces[i].mesh);
    free(ground->pieces);
    box_tree_destroy(ground->tree);
    free(ground);
}

// A ray may pass through a piece more than once, as it does through an arch and its sill.
static void cast_past_overhangs(const GroundPiece *piece, Ray *ray, double underside, double top) {
    double end = ray->leave;
    while (ray->enter <= ray->leave) {
        shape_cast_ray(piece->shape, piece->mesh, ray);
        if (ray->enter > ray->leave || (-ray->leave <= underside && -ray->enter <= top))
            return;
        ray->enter = ray->leave + 1e-9 * (1 + fabs(ray->leave));
        ray->leave = end;
    }
}

typedef struct {
    const Ground *ground;
    Vec3 point;
    double underside, top;
    GroundLevel level;
} LevelSearch;

// Of two that are as high, the first in the film counts.
static void try_piece(void *user, int index) {
    LevelSearch *search = user;
    const GroundPiece *piece = &search->ground->pieces[index];
    // A distance along it is metres below y = 0.
    Ray ray = {transform_point(&piece->from_world, (Vec3){search->point.x, 0, search->point.z}),
               transform_direction(&piece->from_world, (Vec3){0, -1, 0}), -INFINITY, INFINITY};
    ray_clip_to_box(&ray, piece->reach);
    if (ray.enter > ray.leave || -ray.leave > search->underside)
        return;
    cast_past_overhangs(piece, &ray, search->underside, search->top);
    GroundLevel *level = &search->level;
    if (ray.enter <= ray.leave && -ray.enter <= search->top &&
        (level->piece < 0 || -ray.enter > level->height ||
         (-ray.enter == level->height && piece->piece < level->piece)))
        *level = (GroundLevel){0 - ray.enter, piece->piece};
}

// Among the pieces whose underside and whose top are no higher than these.
static GroundLevel highest(const Ground *ground, Vec3 point, double underside, double top) {
    LevelSearch search = {ground, point, underside, top, {0, -1}};
    Aabb line = {{point.x, -INFINITY, point.z}, {point.x, INFINITY, point.z}};
    box_tree_visit(ground->tree, &line, try_piece, &search);
    return search.level;
}

GroundLevel ground_under(const Ground *ground, Vec3 point, double stature) {
    return highest(ground, point, point.y + SINKING_ALLOWANCE * stature, INFINITY);
}

GroundLevel ground_up_to(const Ground *ground, Vec3 point, double reach) {
    return highest(ground, point, point.y + reach, point.y + reach);
}

static bool is_higher(GroundLevel level, GroundLevel than) {
    return level.piece >= 0 && (than.piece < 0 || level.height > than.height + LEAST_GAP_DEPTH);
}

// A bar as long as the widest gap is laid over the point, in a few places along x and along z.
GroundLevel ground_bridged(const Ground *ground, Vec3 point, double stature) {
    GroundLevel level = ground_under(ground, point, stature);
    const Vec3 bars[] = {{WIDEST_GAP * stature, 0, 0}, {0, 0, WIDEST_GAP * stature}};
    for (int i = 0; i < COUNT_OF(bars); i++) {
        for (int place = 0; place < BAR_PLACES; place++) {
            Vec3 start = vec_sub(point, vec_scale(bars[i], (place + 0.5) / BAR_PLACES));
            GroundLevel near = ground_under(ground, start, stature);
            if (!is_higher(near, level))
                continue;
            GroundLevel far = ground_under(ground, vec_add(start, bars[i]), stature);
            if (is_higher(far, level))
                level = near.height < far.height ? near : far;
        }
    }
    return level;
}
