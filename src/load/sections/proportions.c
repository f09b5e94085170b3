// A rig's `proportions` and `limbs`: the same figure in another build.
#include "load/sections/sections.h"

#include "core/base/limits.h"
#include "core/base/memory.h"
#include "film/model/stretch.h"
#include "load/sections/sides.h"

#include <string.h>

static const Vec3 UNCHANGED = {1, 1, 1};

static double read_factor(Reader *reader, const Node *node) {
    const Field *field = FACTOR_FIELDS.fields; // all have one range
    return read_between(reader, node, field->low, field->high, field->usual[0]);
}

static Vec3 read_directions(Reader *reader, const Node *map) {
    const Node *depth = node_get(map, "depth");
    if (depth)
        read_refuse(reader, map, "length", "is another word for 'depth': give one of them");
    return (Vec3){read_factor(reader, depth ? depth : node_get(map, "length")),
                  read_factor(reader, node_get(map, "height")),
                  read_factor(reader, node_get(map, "width"))};
}

// Joints, each with all that hangs from it.
typedef struct {
    Names roots;
    int grows; // the axis that a single factor stretches, or -1 for all three
} Limb;

// Marks the joint called `name`, or the two that it stands for.
static void mark_joints(Reader *reader, Origin origin, const char *name, const Rig *rig,
                        Names *roots) {
    for (int left = 0; name && left <= (strchr(name, '*') != NULL); left++) {
        const char *sided = sides_name(reader->arena, name, left ? "left" : "right");
        if (find_reference(reader, origin, sided, &rig->joint_names, "joint") >= 0)
            names_intern(roots, reader->arena, sided);
    }
}

static Limb read_limb(Reader *reader, const Node *node, const Rig *rig) {
    Fields fields = fields_open(reader, node, &LIMB_FIELDS, ANY_VARIANT);
    Limb limb = {.grows = field_choice(fields, "grows", -1) % 3};
    const Node *list = field_node(fields, "joints");
    for (int i = 0, count = read_list(reader, list); i < count; i++)
        mark_joints(reader, list->items[i]->origin, read_text(reader, list->items[i], NULL), rig,
                    &limb.roots);
    return limb;
}

static Vec3 read_limb_factors(Reader *reader, const Node *node, int grows) {
    if (node->kind == NODE_MAP) {
        fields_open(reader, node, &FACTOR_FIELDS, ANY_VARIANT);
        return read_directions(reader, node);
    }
    double factor = read_factor(reader, node), along[3];
    for (int axis = 0; axis < 3; axis++)
        along[axis] = grows < 0 || grows == axis ? factor : 1;
    return (Vec3){along[0], along[1], along[2]};
}

// What a key of `proportions` may be: a direction, a limb, or else a joint.
static Names known_keys(Arena *arena, const Node *limbs, int limb_count, const Rig *rig) {
    Names names = {0};
    for (int i = 0; i < FACTOR_FIELDS.count + limb_count + rig->joint_count; i++) {
        int limb = i - FACTOR_FIELDS.count, joint = limb - limb_count;
        const char *name = limb < 0    ? FACTOR_FIELDS.fields[i].name
                           : joint < 0 ? limbs->items[limb]->key
                                       : rig->joints[joint].name;
        names_intern(&names, arena, name);
    }
    return names;
}

// Factors multiply down a chain of joints, and a long one could take a size to infinity or to 0.
static void check_products(Reader *reader, Origin origin, const Rig *rig, Vec3 whole,
                           const Vec3 *factors) {
    Vec3 *products = ARENA_NEW(reader->arena, Vec3, rig->joint_count);
    for (int joint = 0; joint < rig->joint_count; joint++) {
        int parent = rig->joints[joint].parent;
        Vec3 by = products[joint] =
            vec_times(parent < 0 ? whole : products[parent], factors[joint]);
        if (fmax(by.x, fmax(by.y, by.z)) > LIMIT_MAGNITUDE ||
            fmin(by.x, fmin(by.y, by.z)) < 1.0 / LIMIT_MAGNITUDE) {
            report_error(reader->report, origin,
                         "the proportions multiply until '%s' grows or shrinks more than %d times",
                         rig->joints[joint].name, LIMIT_MAGNITUDE);
            return;
        }
    }
}

void load_proportions(Reader *reader, const Node *node, Rig *rig) {
    const Node *map = node_get(node, "proportions"), *limb_map = node_get(node, "limbs");
    int limb_count = read_named(reader, limb_map), count = read_map(reader, map);
    Limb *limbs = ARENA_NEW(reader->arena, Limb, limb_count);
    for (int i = 0; i < limb_count; i++)
        limbs[i] = read_limb(reader, limb_map->items[i], rig);
    if (!count)
        return;
    Names known = known_keys(reader->arena, limb_map, limb_count, rig);
    Vec3 *factors = ARENA_NEW(reader->arena, Vec3, rig->joint_count);
    for (int joint = 0; joint < rig->joint_count; joint++)
        factors[joint] = UNCHANGED;
    for (int i = 0; i < count; i++) {
        const Node *member = map->items[i];
        if (!strchr(member->key, '*') && find_reference(reader, member->key_origin, member->key,
                                                        &known, "proportion") < FACTOR_FIELDS.count)
            continue;
        int named = limb_count ? names_find(&limb_map->keys, member->key) : -1;
        Limb limb = named >= 0 ? limbs[named] : (Limb){.grows = -1};
        if (named < 0)
            mark_joints(reader, member->key_origin, member->key, rig, &limb.roots);
        Vec3 by = read_limb_factors(reader, member, limb.grows);
        for (int root = 0; root < limb.roots.count; root++) {
            int joint = names_find(&rig->joint_names, limb.roots.names[root]);
            factors[joint] = vec_times(factors[joint], by);
        }
    }
    Vec3 whole = read_directions(reader, map);
    int64_t marks = 0; // which the parts of a row no longer share
    for (int i = 0; i < rig->part_count; i++)
        marks += rig->parts[i].mark_count;
    reader_spend(reader, QUOTA_VALUES, marks, map->key_origin);
    if (!reader->report->error_count) // or its indices may point nowhere
        check_products(reader, map->key_origin, rig, whole, factors);
    if (!reader->report->error_count)
        *rig = rig_stretched(reader->arena, rig, whole, factors);
}
