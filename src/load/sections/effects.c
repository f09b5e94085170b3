// The `sounds` and `acoustics` of a film.
#include "load/sections/sections.h"

#include "core/base/limits.h"
#include "load/fields/curves.h"
#include "load/sections/references.h"

#include <stdlib.h>
#include <string.h>

static const double QUIETEST = -120, LOUDEST = -6; // dBFS

// In the order of EffectKind.
static const char KIND_NAMES[] = "clatter rustle creak crickets wind hum";
static const struct {
    const char *fields;
    double level, pitch, lowest, highest; // dBFS, then Hz
} KINDS[] = {
    [EFFECT_CLATTER] = {.fields = "kind parts against within"},
    [EFFECT_RUSTLE] = {"kind parts level pitch", -40, 1800, 300, 3000},
    [EFFECT_CREAK] = {"kind joint level pitch", -30, 620, 150, 1200},
    [EFFECT_CRICKETS] = {"kind level pitch at follows", -50, 4500, 2000, 6000},
    [EFFECT_WIND] = {"kind level pitch at follows", -52, 330, 100, 1000},
    [EFFECT_HUM] = {"kind level pitch at follows", -50, 110, 40, 400},
};

static const bool *read_moving_parts(Reader *reader, const Node *node, const Names *actors) {
    const bool *pieces = node ? read_group(reader, node, actors) : NULL;
    for (int i = 0; pieces && i < reader->film->set_count; i++) {
        if (pieces[i]) {
            report_error(reader->report, node->origin, "'%s' never moves, so it makes no sound",
                         reader->film->pieces[i].name);
            break;
        }
    }
    return pieces;
}

static const bool *read_struck_parts(Reader *reader, const Node *node, const Names *actors,
                                     const bool *striking) {
    if (!node)
        return NULL;
    const bool *pieces = read_group(reader, node, actors);
    for (int i = 0; pieces && striking && i < reader->film->piece_count; i++) {
        if (pieces[i] && striking[i]) {
            report_error(reader->report, node->origin,
                         "'%s' is among the parts too, and cannot knock against itself",
                         reader->film->pieces[i].name);
            break;
        }
    }
    return pieces;
}

static void read_creaking_joint(Reader *reader, const Node *node, const Names *actors,
                                Effect *effect) {
    const char *name = NULL;
    effect->actor = read_owner(reader, node, actors, &name);
    if (effect->actor >= 0)
        effect->joint =
            find_reference(reader, node->origin, name,
                           &reader->film->actors[effect->actor].rig->joint_names, "joint");
}

static void read_ambience(Reader *reader, const Node *node, const Names *actors, Effect *effect) {
    const Node *at = node_get(node, "at");
    effect->placed = at != NULL;
    if (at)
        effect->at = read_landmark(reader, at, actors);
    effect->channel = read_actor_channel(reader, node_get(node, "follows"), actors, &effect->actor);
}

static Effect read_effect(Reader *reader, const Node *node, const Names *actors) {
    Effect effect = {.name = node->key, .origin = node->origin, .kind = EFFECT_WIND, .actor = -1};
    read_map(reader, node);
    int kind = read_choice(reader, read_required(reader, node, "kind"), KIND_NAMES, -1);
    if (kind < 0)
        return effect;
    effect.kind = (EffectKind)kind;
    read_fields(reader, node, KINDS[kind].fields);
    if (effect_is_ambience(&effect))
        read_ambience(reader, node, actors, &effect);
    else if (kind == EFFECT_CREAK)
        read_creaking_joint(reader, read_required(reader, node, "joint"), actors, &effect);
    else
        effect.pieces = read_moving_parts(reader, read_required(reader, node, "parts"), actors);
    if (kind == EFFECT_CLATTER) {
        effect.against =
            read_struck_parts(reader, node_get(node, "against"), actors, effect.pieces);
        effect.within = read_between(reader, node_get(node, "within"), 0, LIMIT_MAGNITUDE, 0);
        return effect;
    }
    effect.level =
        read_curve_between(reader, node_get(node, "level"), QUIETEST, LOUDEST, KINDS[kind].level);
    effect.pitch = read_between(reader, node_get(node, "pitch"), KINDS[kind].lowest,
                                KINDS[kind].highest, KINDS[kind].pitch);
    return effect;
}

static int compare_effects(const void *first, const void *second) {
    return strcmp(((const Effect *)first)->name, ((const Effect *)second)->name);
}

static Acoustics read_acoustics(Reader *reader, const Node *node) {
    read_fields(reader, node, "reflection size decay");
    return (Acoustics){.reflection =
                           read_between(reader, node_get(node, "reflection"), 0, 1, node ? 0.2 : 0),
                       .size = read_between(reader, node_get(node, "size"), 1, 30, 3),
                       .decay = read_between(reader, node_get(node, "decay"), 0.1, 4, 0.4)};
}

void load_effects(Reader *reader, const Node *root, const Names *actors) {
    const Node *map = node_get(root, "sounds");
    int count = read_named(reader, map);
    Effect *items = ARENA_NEW(reader->arena, Effect, count);
    for (int i = 0; i < count; i++)
        items[i] = read_effect(reader, map->items[i], actors);
    qsort(items, (size_t)count, sizeof *items, compare_effects);
    reader->film->effects =
        (Effects){items, count, read_acoustics(reader, node_get(root, "acoustics"))};
}
