#include "load/look.h"

#include "base/limits.h"
#include "load/keys.h"

// In the order of MaterialKind and LightKind.
static const char MATERIAL_KINDS[] = "wood paint brass felt glow";
static const char *const MATERIAL_COLORS[] = {"#c9a06c", "#e8dfca", "#e3b95f", "#a8322c",
                                              "#ffd9a0"};
static const char LIGHT_KINDS[] = "sun spot lamp";
static const char *const LIGHT_COLORS[] = {"#fff1dc", "#ffe2b8", "#ffd9a0"};
static const Vec3 LIGHT_PLACES[] = {{-3, 5, 4}, {0, 2, 2}, {0, 2, 0}};
static const double LIGHT_POWERS[] = {1, 6, 3};

// A key that this kind of thing would ignore is a mistake.
static void refuse(Reader *reader, const Node *node, const char *key, const char *reason) {
    const Node *value = node_get(node, key);
    if (value)
        report_error(reader->report, value->key_origin, "'%s' %s", key, reason);
}

static Material read_material(Reader *reader, const Node *node, const char *name) {
    read_fields(reader, node, "kind color power grain");
    int errors = reader->report->error_count;
    MaterialKind kind = read_choice(reader, node_get(node, "kind"), MATERIAL_KINDS, MATERIAL_WOOD);
    if (kind != MATERIAL_GLOW && errors == reader->report->error_count)
        refuse(reader, node, "power", "is only for a material of kind glow");
    Material material = {.name = name, .kind = kind};
    material.color = read_color(reader, node_get(node, "color"), MATERIAL_COLORS[kind]);
    material.power = read_between(reader, node_get(node, "power"), 0, LIMIT_MAGNITUDE, 2);
    material.grain = read_between(reader, node_get(node, "grain"), 0, 1000, 1);
    return material;
}

static Names load_materials(Reader *reader, const Node *map, Look *look) {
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

static void check_aim(Reader *reader, const Node *node, const Light *light) {
    if (light->kind != LIGHT_LAMP &&
        vec_distance(curve3_at(&light->at, 0), curve3_at(&light->target, 0)) == 0)
        report_error(reader->report, node->origin,
                     "the light '%s' has no direction: its 'at' and 'target' are the same point",
                     light->name);
}

static Light read_light(Reader *reader, const Node *node, const char *name) {
    read_fields(reader, node, "kind at target color power cone shadows");
    int errors = reader->report->error_count;
    LightKind kind = read_choice(reader, node_get(node, "kind"), LIGHT_KINDS, LIGHT_SUN);
    if (errors == reader->report->error_count) {
        if (kind != LIGHT_SPOT)
            refuse(reader, node, "cone", "is only for a light of kind spot");
        if (kind == LIGHT_LAMP)
            refuse(reader, node, "target", "is not for a lamp, which shines every way");
    }
    Light light = {.name = name, .kind = kind};
    light.at = read_curve3(reader, node_get(node, "at"), LIGHT_PLACES[kind]);
    light.target = read_curve3(reader, node_get(node, "target"), (Vec3){0, 0, 0});
    light.color = read_color(reader, node_get(node, "color"), LIGHT_COLORS[kind]);
    light.power =
        read_curve_between(reader, node_get(node, "power"), 0, LIMIT_MAGNITUDE, LIGHT_POWERS[kind]);
    light.cone = read_between(reader, node_get(node, "cone"), 1, 180, 60);
    light.shadows = read_flag(reader, node_get(node, "shadows"), true);
    if (node && errors == reader->report->error_count)
        check_aim(reader, node, &light);
    return light;
}

// With no `lights` at all there is a sun. `lights: {}` leaves the sky alone to light the film.
static void load_lights(Reader *reader, const Node *map, Look *look) {
    int count = map ? read_named(reader, map) : 1;
    if (map && count > LIMIT_LIGHTS) {
        report_error(reader->report, map->items[LIMIT_LIGHTS]->key_origin,
                     "a film may have at most %d lights, and this one has %d", LIMIT_LIGHTS, count);
        count = LIMIT_LIGHTS;
    }
    Light *lights = ARENA_NEW(reader->arena, Light, count);
    for (int i = 0; i < count; i++)
        lights[i] = map ? read_light(reader, map->items[i], map->items[i]->key)
                        : read_light(reader, NULL, "sun");
    look->lights = lights;
    look->light_count = count;
}

static Sky read_sky(Reader *reader, const Node *node) {
    read_fields(reader, node, "top horizon ground light");
    Sky sky;
    sky.top = read_color(reader, node_get(node, "top"), "#6f94c4");
    sky.horizon = read_color(reader, node_get(node, "horizon"), "#d9d8d2");
    sky.ground = read_color(reader, node_get(node, "ground"), "#857a6c");
    sky.light = read_between(reader, node_get(node, "light"), 0, 100, 0.7);
    return sky;
}

Names load_look(Reader *reader, const Node *root) {
    Look *look = &reader->film->look;
    Names names = load_materials(reader, node_get(root, "materials"), look);
    load_lights(reader, node_get(root, "lights"), look);
    look->sky = read_sky(reader, node_get(root, "sky"));
    return names;
}
