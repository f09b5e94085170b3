// The `materials`, `lights` and `sky` of a film.

#include "core/base/limits.h"
#include "load/sections/sections.h"

static void refuse_other_kinds_keys(Reader *reader, const Node *node,
                                    const MaterialTraits *traits) {
    if (!traits->emissive) {
        read_refuse(reader, node, "power", "is only for a material of kind glow");
    } else {
        read_refuse(reader, node, "bevel", "is not for a glow");
        read_refuse(reader, node, "gouge", "is not for a glow");
    }
    if (traits->wear == 0) {
        read_refuse(reader, node, "wear", "is only for a material of kind paint");
        read_refuse(reader, node, "under", "is only for a material of kind paint");
    }
    if (traits->gloss == 0)
        read_refuse(reader, node, "gloss", "is only for wood, paint and brass");
}

static Material read_material(Reader *reader, const Node *node, const char *name) {
    Fields fields = fields_open(reader, node, &MATERIAL_FIELDS, ANY_VARIANT);
    int errors = reader->report->error_count;
    MaterialKind kind = field_choice(fields, "kind", 0);
    const MaterialTraits *traits = &MATERIAL_TRAITS[kind];
    if (errors == reader->report->error_count)
        refuse_other_kinds_keys(reader, node, traits);
    Material material = {name,
                         kind,
                         read_color(reader, NULL, traits->color),
                         .gloss = traits->gloss,
                         .bevel = traits->bevel,
                         .wear = traits->wear};
    fields_store(fields, &material);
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
    Fields fields = fields_open(reader, node, &LIGHT_FIELDS, ANY_VARIANT);
    int errors = reader->report->error_count;
    LightKind kind = fields.variant = field_choice(fields, "kind", 0);
    if (errors == reader->report->error_count) {
        if (kind != LIGHT_SPOT)
            read_refuse(reader, node, "cone", "is only for a light of kind spot");
        if (kind == LIGHT_LAMP)
            read_refuse(reader, node, "target", "is not for a lamp, which shines every way");
    }
    Light light = {.name = name, .kind = kind};
    fields_store(fields, &light);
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

static void check_direction(Fields sky, const char *key, const Curve3 *direction) {
    const Node *node = field_node(sky, key);
    if (node && vec_length(curve3_at(direction, 0)) == 0)
        report_error(sky.reader->report, node->origin, "[0, 0, 0] is not a direction");
}

Names load_look(Reader *reader, const Node *root) {
    Look *look = &reader->film->look;
    Names names = load_materials(reader, node_get(root, "materials"), look);
    load_lights(reader, node_get(root, "lights"), look);
    Fields sky = fields_read(reader, node_get(root, "sky"), &SKY_FIELDS, &look->sky);
    check_direction(sky, "glow_toward", &look->sky.glow_toward);
    check_direction(sky, "moon_toward", &look->sky.moon_toward);
    return names;
}
