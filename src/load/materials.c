#include "load/materials.h"

#include "base/limits.h"

// In the order of MaterialKind.
static const char MATERIAL_KINDS[] = "wood paint brass felt glow";
static const char *const MATERIAL_COLORS[] = {"#c9a06c", "#e8dfca", "#e3b95f", "#a8322c",
                                              "#ffd9a0"};

static Material read_material(Reader *reader, const Node *node, const char *name) {
    read_fields(reader, node, "kind color power grain");
    int errors = reader->report->error_count;
    MaterialKind kind = read_choice(reader, node_get(node, "kind"), MATERIAL_KINDS, MATERIAL_WOOD);
    if (kind != MATERIAL_GLOW && errors == reader->report->error_count)
        read_refuse(reader, node, "power", "is only for a material of kind glow");
    Material material = {.name = name, .kind = kind};
    material.color = read_color(reader, node_get(node, "color"), MATERIAL_COLORS[kind]);
    material.power = read_between(reader, node_get(node, "power"), 0, LIMIT_MAGNITUDE, 2);
    material.grain = read_between(reader, node_get(node, "grain"), 0, 1000, 1);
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
