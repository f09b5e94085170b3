// The `waves` of a rig.
#include "load/sections/sections.h"

#include "load/sections/channels.h"
#include "load/sections/sides.h"

#include <string.h>

static void read_links(Fields fields, const Rig *rig, Wave *wave) {
    Reader *reader = fields.reader;
    const Node *list = field_node(fields, "joints");
    Axis axis = field_choice(fields, "axis", AXIS_YAW);
    double degrees = field_number(fields, "degrees", 0);
    int written = read_list(reader, list);
    WaveLink *links = ARENA_NEW(reader->arena, WaveLink, 2 * written);
    for (int place = 0; place < written; place++) {
        const Node *item = list->items[place];
        const char *name = read_text(reader, item, NULL);
        int joint =
            name ? find_reference(reader, item->origin, sides_name(reader->arena, name, "right"),
                                  &rig->joint_names, "joint")
                 : -1;
        if (joint < 0)
            continue;
        Term term = {axis_channel(joint, axis), degrees};
        links[wave->link_count++] = (WaveLink){term, place};
        if (strchr(name, '*'))
            links[wave->link_count++] =
                (WaveLink){channels_mirror(reader, rig, term, item->origin), place};
    }
    wave->links = links;
}

static Wave read_wave(Reader *reader, const Node *node, const Names *gaits, Rig *rig) {
    const Node *follows = node_get(node, "follows");
    Fields fields = fields_open(reader, node, &WAVE_FIELDS, follows ? WAVE_FOLLOWS : WAVE_SWINGS);
    Wave wave = {.follows = field_reference(fields, "follows", &rig->channel_names)};
    fields_store(fields, &wave);
    wave.channel = channels_add(reader, rig, node->key, node->key_origin);
    wave.phase_channel =
        follows ? -1 : channels_add_phase(reader, rig, node->key, node->key_origin);
    wave.gait = follows ? -1 : field_reference(fields, "gait", gaits);
    wave.lag = follows ? field_number(fields, "delay", 0) : field_number(fields, "lag", 0) / 360;
    read_links(fields, rig, &wave);
    return wave;
}

void load_waves(Reader *reader, const Node *map, const Names *gaits, Rig *rig) {
    rig->wave_count = read_named(reader, map);
    Wave *waves = ARENA_NEW(reader->arena, Wave, rig->wave_count);
    for (int i = 0; i < rig->wave_count; i++)
        waves[i] = read_wave(reader, map->items[i], gaits, rig);
    rig->waves = waves;
}
