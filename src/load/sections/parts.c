// The parts of a rig, or of the set.

#include "core/base/limits.h"
#include "core/base/memory.h"
#include "load/sections/sections.h"

#include <stdlib.h>
#include <string.h>

static const double LEAST_EXPONENT = 0.05, MOST_EXPONENT = 2, MOST_TAPER = 0.99;
enum { USUAL_FACETS = 8 };

static void read_facets(Reader *reader, const Node *node, Superquadric *solid) {
    if (!node || !strcmp(node->text, "false"))
        return;
    if (node->kind == NODE_SCALAR) {
        solid->facets_round = strcmp(node->text, "true") != 0
                                  ? read_whole(reader, node, 3, LIMIT_FACETS, USUAL_FACETS)
                                  : USUAL_FACETS;
        solid->facets_down = (solid->facets_round / 2 - 1) | 1; // odd: a face at the equator
    } else if (read_tuple(reader, node, 2, "a number, or [round, down]")) {
        solid->facets_round = read_whole(reader, node->items[0], 3, LIMIT_FACETS, USUAL_FACETS);
        solid->facets_down = read_whole(reader, node->items[1], 1, LIMIT_FACETS, 1);
    }
}

static void read_taper(Reader *reader, const Node *node, Superquadric *solid) {
    if (!node)
        return;
    if (node->kind == NODE_SCALAR) {
        solid->taper_x = solid->taper_z = read_between(reader, node, -MOST_TAPER, MOST_TAPER, 0);
    } else if (read_tuple(reader, node, 2, "a number, or [x, z]")) {
        solid->taper_x = read_between(reader, node->items[0], -MOST_TAPER, MOST_TAPER, 0);
        solid->taper_z = read_between(reader, node->items[1], -MOST_TAPER, MOST_TAPER, 0);
    }
}

static Superquadric read_solid(Reader *reader, const Node *node) {
    Superquadric solid = {.size = {1, 1, 1}, .e1 = 1, .e2 = 1};
    const Node *size = read_required(reader, node, "size"), *shape = node_get(node, "shape");
    if (read_tuple(reader, size, 3, "[a, b, c]")) {
        solid.size.x = read_positive(reader, size->items[0], 1);
        solid.size.y = read_positive(reader, size->items[1], 1);
        solid.size.z = read_positive(reader, size->items[2], 1);
    }
    if (read_tuple(reader, shape, 2, "[e1, e2]")) {
        solid.e1 = read_between(reader, shape->items[0], LEAST_EXPONENT, MOST_EXPONENT, 1);
        solid.e2 = read_between(reader, shape->items[1], LEAST_EXPONENT, MOST_EXPONENT, 1);
    }
    read_taper(reader, node_get(node, "taper"), &solid);
    read_facets(reader, node_get(node, "facets"), &solid);
    return solid;
}

// A solid's origin is its middle, so the part's frame moves there, and its marks stay put.
static void read_behind(Reader *reader, const Node *node, Part *part) {
    if (!node)
        return;
    double front = part->shape.superquadric.size.x, behind = read_positive(reader, node, front);
    Vec3 middle = {(front - behind) / 2, 0, 0};
    part->shape.superquadric.size.x = (front + behind) / 2;
    part->shape.superquadric.bulge = middle.x / part->shape.superquadric.size.x;
    part->placement.origin = transform_point(&part->placement, middle);
    Mark *marks = arena_copy(reader->arena, part->marks, (size_t)part->mark_count, sizeof *marks);
    for (int i = 0; i < part->mark_count; i++)
        marks[i].centre = vec_sub(marks[i].centre, middle);
    part->marks = marks;
}

int read_joint(Reader *reader, const Node *owner, const Names *joints) {
    int joint = read_reference(reader, node_get(owner, "joint"), joints, "joint");
    return joint < 0 ? 0 : joint;
}

static Part read_part(Reader *reader, const Node *node, const Names *joints,
                      const Names *materials) {
    read_fields(reader, node,
                joints ? "joint at turn size behind shape taper facets material marks row"
                       : "at turn size behind shape taper facets material marks row ground");
    Part part = {.name = node->key, .joint = joints ? read_joint(reader, node, joints) : -1};
    Vec3 at = read_vec3(reader, node_get(node, "at"), (Vec3){0, 0, 0});
    Vec3 turn = read_vec3(reader, node_get(node, "turn"), (Vec3){0, 0, 0});
    part.placement = transform_make(at, (Angles){turn.x, turn.y, turn.z});
    part.shape.superquadric = read_solid(reader, node);
    int material = read_reference(reader, node_get(node, "material"), materials, "material");
    part.material = material < 0 ? 0 : material;
    load_marks(reader, node_get(node, "marks"), materials, &part);
    read_behind(reader, node_get(node, "behind"), &part);
    part.ground = read_flag(reader, node_get(node, "ground"), false);
    return part;
}

typedef struct {
    Part *items;
    size_t capacity;
    Names names;
} PartList;

static bool add_part(Reader *reader, PartList *list, Origin origin, Part part) {
    if (list->names.count == LIMIT_PIECES)
        return report_close(reader->report, origin, "a film has at most %d parts", LIMIT_PIECES);
    if (!reader_spend(reader, QUOTA_WRITTEN_PARTS, 1, origin))
        return false;
    if (names_find(&list->names, part.name) >= 0)
        return report_error(reader->report, origin, "two parts are called '%s'", part.name);
    int at = names_add(&list->names, reader->arena, part.name);
    list->items = memory_grow(list->items, &list->capacity, (size_t)at + 1, sizeof part);
    list->items[at] = part;
    return true;
}

// `row: {count, step}` repeats a part as NAME_1, NAME_2 and so on.
static void add_row(Reader *reader, PartList *list, const Node *row, Part first) {
    read_fields(reader, row, "count step");
    int count = read_whole(reader, read_required(reader, row, "count"), 1, LIMIT_PIECES, 1);
    Vec3 step = read_vec3(reader, read_required(reader, row, "step"), (Vec3){0, 0, 0});
    for (int i = 0; i < count; i++) {
        Part part = first;
        part.name = arena_format(reader->arena, "%s_%d", first.name, i + 1);
        part.placement.origin = vec_add(first.placement.origin, vec_scale(step, i));
        if (!add_part(reader, list, row->key_origin, part))
            return;
    }
}

Parts load_parts(Reader *reader, const Node *map, const Names *joints, const Names *materials) {
    PartList list = {0};
    for (int i = 0, count = read_named(reader, map); i < count; i++) {
        const Node *node = map->items[i], *row = node_get(node, "row");
        Part part = read_part(reader, node, joints, materials);
        if (row)
            add_row(reader, &list, row, part);
        else
            add_part(reader, &list, node->key_origin, part);
    }
    Parts parts = {arena_copy(reader->arena, list.items, (size_t)list.names.count, sizeof(Part)),
                   list.names};
    free(list.items);
    return parts;
}
