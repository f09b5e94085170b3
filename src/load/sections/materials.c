// The `materials` of a film.
#include "load/sections/sections.h"

#include "core/base/limits.h"

// In the order of MaterialKind.
static const struct {
    const char *color;
    double gloss, bevel, wear;
} USUAL[] = {
    {"#c9a06c", 0.4, 0.003, 0}, {"#e8dfca", 0.5, 0.003, 0.3}, {"#e3b95f", 0.7, 0.002, 0},
    {"#a8322c", 0, 0.02, 0},    {"#ffd9a0", 0, 0, 0},         {"#b79b6c", 0, 0.02, 0},
};

static void refuse_others(Reader *reader, const Node *node, MaterialKind kind) {
    if (kind != MATERIAL_GLOW) {
        read_refuse(reader, node, "power", "is only for a material of kind glow");
    } else {
        read_refuse(reader, node, "bevel", "is not for a glow");
        read_refuse(reader, node, "gouge", "is not for a glow");
    }
    if (kind != MATERIAL_PAINT) {
        read_refuse(reader, node, "wear", "is only for a material of kind paint");
        read_refuse(reader, node, "under", "is only for a material of kind paint");
    }
    if (USUAL[kind].gloss == 0)
        read_refuse(reader, node, "gloss", "is only for wood, paint and brass");
}

static Material read_material(Reader *reader, const Node *node, const char *name) {
    read_fields(reader, node, "kind color power grain figure gloss bevel gouge wear under");
    int errors = reader->report->error_count;
    MaterialKind kind = read_choice(reader, node_get(node, "kind"), MATERIAL_KINDS, MATERIAL_WOOD);
    if (errors == reader->report->error_count)
        refuse_others(reader, node, kind);
    Material material = {.name = name, .kind = kind};
    material.color = read_color(reader, node_get(node, "color"), USUAL[kind].color);
    material.power = read_between(reader, node_get(node, "power"), 0, LIMIT_MAGNITUDE, 2);
    material.grain = read_between(reader, node_get(node, "grain"), 0, 1000, 1);
    material.figure = read_between(reader, node_get(node, "figure"), 0, 2, 1);
    material.gloss = read_between(reader, node_get(node, "gloss"), 0, 1, USUAL[kind].gloss);
    material.bevel = read_between(reader, node_get(node, "bevel"), 0, 1000, USUAL[kind].bevel);
    material.gouge = read_between(reader, node_get(node, "gouge"), 0, 1000, 0);
    material.wear = read_between(reader, node_get(node, "wear"), 0, 1, USUAL[kind].wear);
    material.under = read_color(reader, node_get(node, "under"), "#a87a4a");
    return material;
}

Names load_materials(Reader *reader, const Node *map, Look *look) {
    int count = read_named(reader, map);
    Material *materials = ARENA_NEW(reader->arena, Material, count + 1);
    Names names = {0};
    // The default has a name that no film can give to a material of its own.
    materials[0] = read_material(reader, NULL, "(default.wood)");
    names_add(&names, reader->arena, materials[0].name);
    for (int i = 0; i < count; i++) {
        const Node *node = map->items[i];
        if (names_find(&names, node->key) < 0)
            materials[names_add(&names, reader->arena, node->key)] =
                read_material(reader, node, node->key);
    }
    look->materials = materials;
    look->material_count = names.count;
    return names;
}
