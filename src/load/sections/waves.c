// The `waves` of a rig.
#include "load/sections/sections.h"

#include "core/base/limits.h"
#include "load/sections/channels.h"
#include "load/sections/sides.h"

#include <string.h>

static const double USUAL_LAG = 40;     // degrees of phase
static const double USUAL_DELAY = 0.06; // s

static void read_links(Reader *reader, const Node *node, const Rig *rig, Wave *wave) {
    const Node *list = read_required(reader, node, "joints");
    Axis axis =
        (Axis)read_choice(reader, read_required(reader, node, "axis"), "yaw pitch roll", AXIS_YAW);
    double degrees = read_number(reader, read_required(reader, node, "degrees"), 0);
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
    read_fields(reader, node,
                follows ? "joints axis degrees follows delay"
                        : "joints axis degrees rate gait lag follows");
    Wave wave = {.follows = read_reference(reader, follows, &rig->channel_names, "channel")};
    wave.channel = channels_add(reader, rig, node->key, node->key_origin);
    wave.phase_channel =
        follows ? -1 : channels_add_phase(reader, rig, node->key, node->key_origin);
    wave.gait = read_reference(reader, node_get(node, "gait"), gaits, "gait");
    wave.rate = read_between(reader, node_get(node, "rate"), 0, LIMIT_MAGNITUDE, 1);
    wave.lag = follows ? read_time(reader, node_get(node, "delay"), USUAL_DELAY)
                       : read_number(reader, node_get(node, "lag"), USUAL_LAG) / 360;
    read_links(reader, node, rig, &wave);
    return wave;
}

void load_waves(Reader *reader, const Node *map, const Names *gaits, Rig *rig) {
    rig->wave_count = read_named(reader, map);
    Wave *waves = ARENA_NEW(reader->arena, Wave, rig->wave_count);
    for (int i = 0; i < rig->wave_count; i++)
        waves[i] = read_wave(reader, map->items[i], gaits, rig);
    rig->waves = waves;
}
