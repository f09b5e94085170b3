// The `materials`, `lights` and `sky` of a film.

#include "core/base/limits.h"
#include "load/fields/curves.h"
#include "load/sections/sections.h"

// In the order of LightKind.
static const char LIGHT_KINDS[] = "sun spot lamp";
static const char *const LIGHT_COLORS[] = {"#fff1dc", "#ffe2b8", "#ffd9a0"};
static const Vec3 LIGHT_PLACES[] = {{-3, 5, 4}, {0, 2, 2}, {0, 2, 0}};
static const double LIGHT_POWERS[] = {1, 6, 3};
static const double LIGHT_SIZES[] = {2, 0.1, 0.1}, LARGEST_SIZES[] = {45, 100, 100};

static void check_aim(Reader *reader, const Node *node, const Light *light) {
    if (light->kind != LIGHT_LAMP &&
        vec_distance(curve3_at(&light->at, 0), curve3_at(&light->target, 0)) == 0)
        report_error(reader->report, node->origin,
                     "the light '%s' has no direction: its 'at' and 'target' are the same point",
                     light->name);
}

static Light read_light(Reader *reader, const Node *node, const char *name) {
    read_fields(reader, node, "kind at target color power cone size bounce shadows");
    int errors = reader->report->error_count;
    LightKind kind = read_choice(reader, node_get(node, "kind"), LIGHT_KINDS, LIGHT_SUN);
    if (errors == reader->report->error_count) {
        if (kind != LIGHT_SPOT)
            read_refuse(reader, node, "cone", "is only for a light of kind spot");
        if (kind == LIGHT_LAMP)
            read_refuse(reader, node, "target", "is not for a lamp, which shines every way");
    }
    Light light = {.name = name, .kind = kind};
    light.at = read_curve3(reader, node_get(node, "at"), LIGHT_PLACES[kind]);
    light.target = read_curve3(reader, node_get(node, "target"), (Vec3){0, 0, 0});
    light.color = read_color_curve(reader, node_get(node, "color"), LIGHT_COLORS[kind]);
    light.power =
        read_curve_between(reader, node_get(node, "power"), 0, LIMIT_MAGNITUDE, LIGHT_POWERS[kind]);
    light.cone = read_curve_between(reader, node_get(node, "cone"), 1, 180, 60);
    light.size = read_curve_between(reader, node_get(node, "size"), 0, LARGEST_SIZES[kind],
                                    LIGHT_SIZES[kind]);
    light.bounce = read_curve_between(reader, node_get(node, "bounce"), 0, 100, 1);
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

static Curve3 read_direction(Reader *reader, const Node *node, Vec3 fallback) {
    Curve3 direction = read_curve3(reader, node, fallback);
    if (node && vec_length(curve3_at(&direction, 0)) == 0)
        report_error(reader->report, node->origin, "[0, 0, 0] is not a direction");
    return direction;
}

static Sky read_sky(Reader *reader, const Node *node) {
    read_fields(reader, node,
                "top horizon ground light occlusion glow glow_toward clouds cloud_color stars "
                "moon_size moon_toward moon_color");
    Sky sky;
    sky.top = read_color_curve(reader, node_get(node, "top"), "#6f94c4");
    sky.horizon = read_color_curve(reader, node_get(node, "horizon"), "#d9d8d2");
    sky.ground = read_color_curve(reader, node_get(node, "ground"), "#857a6c");
    sky.light = read_curve_between(reader, node_get(node, "light"), 0, 100, 0.7);
    sky.occlusion = read_curve_between(reader, node_get(node, "occlusion"), 0, 100, 0.5);
    sky.glow = read_color_curve(reader, node_get(node, "glow"), "#000000");
    sky.glow_toward = read_direction(reader, node_get(node, "glow_toward"), (Vec3){0, 0, -1});
    sky.clouds = read_curve_between(reader, node_get(node, "clouds"), 0, 1, 0);
    sky.cloud_color = read_color_curve(reader, node_get(node, "cloud_color"), "#c8c4c8");
    sky.stars = read_curve_between(reader, node_get(node, "stars"), 0, 1, 0);
    sky.moon_size = read_curve_between(reader, node_get(node, "moon_size"), 0, 45, 0);
    sky.moon_toward = read_direction(reader, node_get(node, "moon_toward"), (Vec3){0, 0.3, -1});
    sky.moon_color = read_color_curve(reader, node_get(node, "moon_color"), "#fff4dc");
    return sky;
}

Names load_look(Reader *reader, const Node *root) {
    Look *look = &reader->film->look;
    Names names = load_materials(reader, node_get(root, "materials"), look);
    load_lights(reader, node_get(root, "lights"), look);
    look->sky = read_sky(reader, node_get(root, "sky"));
    return names;
}
