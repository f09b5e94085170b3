#include "load/rigs.h"

#include "base/limits.h"
#include "base/memory.h"
#include "load/moves.h"
#include "load/overlay.h"
#include "load/parts.h"
#include "load/proportions.h"
#include "load/sides.h"

#include <string.h>

static const double USUAL_LIFT = 0.04; // rig units

// A rig's text with its stars expanded, laid over the rig that it extends. Clears `*whole` when
// that one cannot be found.
static Node *whole_rig(Reader *reader, const Node *rigs, const Node *node, int depth, bool *whole) {
    static const char *const SIDED[] = {"joints", "points", "parts", "feet"};
    read_fields(
        reader, node,
        "extends materials proportions limbs joints points parts feet controls poses gaits waves");
    Node *rig = node_copy(reader->arena, node);
    for (int i = 0; i < COUNT_OF(SIDED); i++) {
        const Node *section = sides_expand(reader, node_get(node, SIDED[i]));
        if (section)
            node_put(reader->arena, rig, node_copy(reader->arena, section));
    }
    const Node *extends = node_get(node, "extends");
    int base = read_reference(reader, extends, &rigs->keys, "rig");
    *whole = !extends || (base >= 0 && depth < LIMIT_NESTING);
    if (base < 0)
        return rig;
    if (depth == LIMIT_NESTING) {
        report_error(reader->report, extends->origin,
                     "rigs extend one another in a cycle, or more than %d deep", LIMIT_NESTING);
        return rig;
    }
    // Baked angles suit only the rig that they were baked for.
    const Node *inherited = whole_rig(reader, rigs, rigs->items[base], depth + 1, whole);
    return overlay(reader->arena, overlay_without_baked(reader->arena, inherited), rig);
}

// The view in profile has the joint's own offset, unless it is given one.
static const Curve3 *read_anchors(Reader *reader, const Node *map, Vec3 offset) {
    static const struct {
        const char *name;
        double degrees;
    } VIEWS[] = {{"front", 0}, {"profile", 90}, {"three_quarter", 135}, {"rear", 180}};
    if (!map)
        return NULL;
    read_fields(reader, map, "front profile three_quarter rear");
    Key(*keys)[COUNT_OF(VIEWS)] = arena_alloc(reader->arena, 3, sizeof *keys);
    int count = 0;
    for (int view = 0; view < COUNT_OF(VIEWS); view++) {
        const Node *node = node_get(map, VIEWS[view].name);
        if (!node && VIEWS[view].degrees != 90)
            continue;
        Vec3 anchor = read_vec3(reader, node, offset);
        const double values[3] = {anchor.x, anchor.y, anchor.z};
        for (int axis = 0; axis < 3; axis++)
            keys[axis][count] = (Key){.time = VIEWS[view].degrees, .value = values[axis]};
        count++;
    }
    for (int axis = 0; axis < 3; axis++)
        curve_settle_slopes(keys[axis], count);
    Curve3 anchors = {{keys[0], count}, {keys[1], count}, {keys[2], count}};
    return arena_copy(reader->arena, &anchors, 1, sizeof anchors);
}

enum { UNPLACED = -1, BEING_PLACED = -2 };

typedef struct {
    Reader *reader;
    const Node *map;
    Rig *rig;
    Joint *joints;
    int *places; // of each written joint among the sorted ones
} JointSorter;

// Adds a written joint after its ancestors, and returns its place.
static int place_joint(JointSorter *sorter, int written) {
    Reader *reader = sorter->reader;
    const Node *node = sorter->map->items[written], *parent_name = node_get(node, "parent");
    if (sorter->places[written] == BEING_PLACED) {
        report_error(reader->report, node->key_origin,
                     "the parents form a cycle: '%s' is its own ancestor", node->key);
        return -1;
    }
    if (sorter->places[written] != UNPLACED)
        return sorter->places[written];
    sorter->places[written] = BEING_PLACED;
    read_fields(reader, node, "parent offset anchors");
    Joint joint = {node->key, -1,
                   .offset = read_vec3(reader, node_get(node, "offset"), (Vec3){0, 0, 0})};
    joint.anchors = read_anchors(reader, node_get(node, "anchors"), joint.offset);
    if (parent_name && !node_is_blank(parent_name)) {
        int parent = read_reference(reader, parent_name, &sorter->map->keys, "joint");
        joint.parent = parent < 0 ? -1 : place_joint(sorter, parent);
    }
    int place = names_add(&sorter->rig->joint_names, reader->arena, node->key);
    sorter->joints[place] = joint;
    return sorter->places[written] = place;
}

static void load_joints(Reader *reader, const Node *node, Rig *rig) {
    const Node *map = node_get(node, "joints");
    int count = read_named(reader, map);
    if (count > LIMIT_JOINTS) {
        report_error(reader->report, map->key_origin, "a rig has at most %d joints", LIMIT_JOINTS);
        count = 0;
    }
    JointSorter sorter = {reader, map, rig, ARENA_NEW(reader->arena, Joint, count + 1),
                          ARENA_NEW(reader->arena, int, count)};
    for (int i = 0; i < count; i++)
        sorter.places[i] = UNPLACED;
    for (int i = 0; i < count; i++)
        place_joint(&sorter, i);
    if (!count) // a rigid prop
        sorter.joints[names_add(&rig->joint_names, reader->arena, "root")] =
            (Joint){.name = "root", .parent = -1};
    rig->joints = sorter.joints;
    rig->joint_count = rig->joint_names.count;
}

static void load_points(Reader *reader, const Node *map, Rig *rig) {
    rig->point_count = read_named(reader, map);
    Point *points = ARENA_NEW(reader->arena, Point, rig->point_count);
    for (int i = 0; i < rig->point_count; i++) {
        const Node *node = map->items[i];
        read_fields(reader, node, "joint at");
        points[i].name = node->key;
        points[i].joint = read_joint(reader, node, &rig->joint_names);
        points[i].at = read_vec3(reader, node_get(node, "at"), (Vec3){0, 0, 0});
        names_add(&rig->point_names, reader->arena, node->key);
    }
    rig->points = points;
}

static void load_feet(Reader *reader, const Node *map, const Names *parts, Rig *rig) {
    rig->foot_count = read_named(reader, map);
    Foot *feet = ARENA_NEW(reader->arena, Foot, rig->foot_count);
    for (int i = 0; i < rig->foot_count; i++) {
        const Node *node = map->items[i];
        read_fields(reader, node, "part point knee lift curl");
        Foot *foot = &feet[i];
        *foot = (Foot){.name = node->key, .origin = node->key_origin};
        foot->part = read_reference(reader, read_required(reader, node, "part"), parts, "part");
        foot->point = read_reference(reader, read_required(reader, node, "point"),
                                     &rig->point_names, "point");
        int knee = read_choice(reader, node_get(node, "knee"), "back forward", -1);
        foot->knee = knee < 0 ? 0 : 2 * knee - 1;
        foot->lift = read_positive(reader, node_get(node, "lift"), USUAL_LIFT);
        foot->curl = read_between(reader, node_get(node, "curl"), -90, 90, 0);
        names_add(&rig->foot_names, reader->arena, node->key);
    }
    rig->feet = feet;
}

static Node *with_materials_swapped(Arena *arena, const Node *node, const Node *swaps) {
    Node *copy = node_copy(arena, node);
    const Node *swap =
        node->key && !strcmp(node->key, "material") ? node_get(swaps, node->text) : NULL;
    if (swap)
        copy->text = swap->text;
    for (int i = 0; node->kind == NODE_MAP && i < node->count; i++)
        copy->items[i] = with_materials_swapped(arena, node->items[i], swaps);
    return copy;
}

// A rig's `materials` give its parts and marks one material in the place of another.
static const Node *parts_of(Reader *reader, const Node *node, const Names *materials) {
    const Node *parts = node_get(node, "parts"), *swaps = node_get(node, "materials");
    int count = read_map(reader, swaps);
    bool known = true;
    for (int i = 0; i < count; i++) {
        const Node *swap = swaps->items[i];
        find_reference(reader, swap->key_origin, swap->key, materials, "material");
        known = read_reference(reader, swap, materials, "material") >= 0 && known;
    }
    return parts && count && known ? with_materials_swapped(reader->arena, parts, swaps) : parts;
}

Rigs load_rigs(Reader *reader, const Node *map, const Names *materials) {
    int count = read_named(reader, map);
    Rig *rigs = ARENA_NEW(reader->arena, Rig, count);
    for (int i = 0; i < count; i++) {
        bool whole, anything = reader->unread.anything;
        const Node *node = whole_rig(reader, map, map->items[i], 0, &whole);
        reader->unread.anything |= !whole;
        Rig *rig = &rigs[i];
        rig->name = node->key;
        load_joints(reader, node, rig);
        load_points(reader, node_get(node, "points"), rig);
        Parts parts =
            load_parts(reader, parts_of(reader, node, materials), &rig->joint_names, materials);
        rig->parts = parts.items;
        rig->part_count = parts.names.count;
        load_feet(reader, node_get(node, "feet"), &parts.names, rig);
        load_moves(reader, node, rig);
        load_proportions(reader, node, rig);
        reader->unread.anything = anything;
        if (!whole)
            *rig = (Rig){.name = rig->name};
    }
    return (Rigs){rigs, count ? map->keys : (Names){0}};
}
