#include "load/diagnostics/diagnostics.h"

#include "core/base/ascii.h"
#include "core/base/memory.h"
#include "core/base/names.h"
#include "film/model/material.h"
#include "load/source/source.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LISTED = 12 };

// The film's sections of named things, and what one thing of each is called.
static const char *const NAMED[][2] = {
    {"rigs", "rig"},       {"actors", "actor"},     {"materials", "material"},
    {"signals", "signal"}, {"measures", "measure"}, {"lines", "line"},
};

static char *lowered(Arena *arena, const char *text) {
    char *copy = arena_format(arena, "%s", text);
    for (char *at = copy; *at; at++)
        *at = ascii_lower(*at);
    return copy;
}

// The nearest name, if it takes no more than one edit for every `letters` of `name`.
static const char *slip_for(Arena *arena, const Names *names, const char *name, int letters) {
    const char *lower = lowered(arena, name);
    if (names_find(names, lower) >= 0)
        return lower;
    const char *nearest = names_nearest(names, name);
    int allowed = ((int)strlen(name) + letters - 1) / letters;
    return nearest && names_distance(name, nearest) <= allowed ? nearest : NULL;
}

static bool has_all(Arena *arena, const char *known, const char *wanted) {
    Names keys = words_split(arena, wanted);
    for (int i = 0; i < keys.count; i++)
        if (words_index(known, keys.names[i]) < 0)
            return false;
    return true;
}

static Suggestion another_word_for(Arena *arena, const char *key) {
    return (Suggestion){key, true, arena_format(arena, "did you mean '%s'?", key)};
}

Suggestion suggest_key(Arena *arena, const char *known, const char *key) {
    const char *lower = lowered(arena, key);
    for (const KeyHint *hint = KEY_HINTS; hint->guesses && words_index(known, lower) < 0; hint++)
        if (words_index(hint->guesses, lower) >= 0 && has_all(arena, known, hint->place))
            return hint->advice ? (Suggestion){hint->supplies, false, hint->advice}
                                : another_word_for(arena, hint->place);
    if (strchr(key, '.') && words_index(known, "keys") >= 0)
        return (Suggestion){.advice = "a channel belongs under `keys`"};
    Names keys = words_split(arena, known);
    const char *near = slip_for(arena, &keys, key, 4);
    if (near)
        return another_word_for(arena, near);
    if (words_index("rigs actors set shots materials lights sky voices lines sounds", key) >= 0)
        return (Suggestion){.advice = "it is a section of the film, so it is not indented"};
    return (Suggestion){.advice = arena_format(arena, "the keys here are: %s", known)};
}

const char *suggest_word(Arena *arena, const char *words, const char *word) {
    static const char *const OTHERS[][2] = {
        {"ease ease_in ease_out ease_in_out ease-in ease-out ease-in-out", "stop"},
        {"step constant", "hold"},
        {"cubic bezier spline", "smooth"},
        {"point omni bulb", "lamp"},
        {"directional", "sun"},
        {"spotlight", "spot"},
        {"metal gold steel", "brass"},
        {"cloth fabric wool", "felt"},
        {"emissive emission", "glow"},
        {"plastic", "paint"},
        {"rope string", "cord"},
        {"shout loud", "call"},
        {"whisper quiet", "soft"},
        {"y", "yaw"},
        {"z", "pitch"},
        {"x", "roll"},
    };
    for (int i = 0; i < COUNT_OF(OTHERS); i++)
        if (words_index(OTHERS[i][0], word) >= 0 && words_index(words, OTHERS[i][1]) >= 0)
            return OTHERS[i][1];
    Names names = words_split(arena, words);
    return slip_for(arena, &names, word, 3);
}

// For an axis by another tool's name, or a joint with none. NULL when it is neither.
static const char *guess_axis(Arena *arena, const Names *channels, const char *name) {
    static const char *const TURNS[] = {"roll", "yaw", "pitch"}; // about X, Y and Z
    if (names_find(channels, arena_format(arena, "%s.yaw", name)) >= 0)
        return arena_format(arena,
                            "a joint needs an axis: write '%s.yaw', '%s.pitch' or '%s.roll', each "
                            "as a key of its own",
                            name, name, name);
    const char *dot = strchr(name, '.');
    const char *joint = dot ? arena_text(arena, name, (size_t)(dot + 1 - name)) : "";
    if (names_find(channels, arena_format(arena, "%syaw", joint)) < 0)
        joint = "";
    char *stem = lowered(arena, name + strlen(joint));
    size_t length = strlen(stem);
    char axis = 0;
    if (length > 1 && strchr("xyz", stem[length - 1])) {
        axis = stem[--length];
        stem[length - (length > 1 && strchr("._", stem[length - 1]))] = '\0';
    }
    if (words_index("r rot rotate rotation angle turn", stem) >= 0)
        return axis ? arena_format(arena, "a turn about %c is '%s%s', in degrees", axis, joint,
                                   TURNS[axis - 'x'])
                    : arena_format(arena, "write '%syaw', '%spitch' or '%sroll', in degrees", joint,
                                   joint, joint);
    if (words_index("t at pos position loc location translate translation offset", stem) >= 0)
        return axis ? arena_format(arena, "did you mean '%s%c'?", joint, axis)
                    : arena_format(arena, "key '%sx', '%sy' and '%sz' apart, in metres", joint,
                                   joint, joint);
    return NULL;
}

// For the name of another kind of thing, or NULL.
static const char *guess_kind(Arena *arena, const Node *root, const char *name, const char *what) {
    if (!strncmp(what, "actor", strlen("actor")) && node_get(node_get(root, "rigs"), name))
        return arena_format(arena,
                            "that is a rig: name an actor that has it, or add `%s: {}` under "
                            "`actors`",
                            name);
    if (!strcmp(what, "material") && words_index(MATERIAL_KINDS, name) >= 0)
        return arena_format(arena, "that is a kind: add `%s: {kind: %s}` under `materials`", name,
                            name);
    if (!strcmp(what, "rig") && library_text(name))
        return arena_format(arena, "for the built-in figure, add `include: [<%s>]`", name);
    return NULL;
}

static const char *listed(Arena *arena, const Names *names) {
    const char *list = "";
    for (int i = 0; i < names->count; i++)
        if (names->names[i][0] != '(') // the default material, which cannot be named
            list = arena_format(arena, "%s%s%s", list, *list ? ", " : "", names->names[i]);
    return list;
}

// Judged without an axis or a side that both end in, which would make any two names look near.
static const char *slip_for_name(Arena *arena, const Names *names, const char *name) {
    const char *near = slip_for(arena, names, name, 3);
    if (!near || near[0] == '(')
        return NULL;
    size_t length = strlen(name), near_length = strlen(near), stem = 1;
    while (stem < length && !(strchr("._", name[stem]) && length - stem < near_length &&
                              !strcmp(name + stem, near + near_length - (length - stem))))
        stem++;
    return stem >= length || names_distance(name, near) <= (int)(stem + 2) / 3 ? near : NULL;
}

const char *suggest_name(Arena *arena, const Node *root, const Names *names, const char *name,
                         const char *what) {
    bool is_channel = !strcmp(what, "channel");
    const char *advice =
        is_channel ? guess_axis(arena, names, name) : guess_kind(arena, root, name, what);
    if (advice)
        return advice;
    const char *near = slip_for_name(arena, names, name);
    if (near)
        return arena_format(arena, "did you mean '%s'?", near);
    if (is_channel)
        return "`dowel probe` lists an actor's joints and moves; a joint's channel is JOINT.yaw, "
               ".pitch or .roll";
    if (names->count > MOST_LISTED)
        return arena_format(arena, "the nearest is '%s'", names_nearest(names, name));
    const char *list = listed(arena, names);
    advice = *list ? arena_format(arena, "choose from: %s", list) : "there are none";
    for (int i = 0; i < COUNT_OF(NAMED); i++)
        if (!strcmp(NAMED[i][1], what))
            return arena_format(arena, "%s%s add it under `%s`", advice, *list ? "; or" : ":",
                                NAMED[i][0]);
    return advice;
}

const char *suggest_value(Arena *arena, const Node *node) {
    static const struct {
        const char *written;
        double factor;
        const char *unit;
    } UNITS[] = {
        {"deg degrees °", 1, "degrees"},
        {"rad radians", 57.29577951308232, "degrees"},
        {"m", 1, "metres"},
        {"cm", 0.01, "metres"},
        {"mm", 0.001, "metres"},
        {"s sec seconds", 1, "seconds"},
        {"ms", 0.001, "seconds"},
    };
    if (node->kind != NODE_SCALAR)
        return "";
    char *unit;
    double value = strtod(node->text, &unit);
    for (int i = 0; unit > node->text && i < COUNT_OF(UNITS); i++)
        if (words_index(UNITS[i].written, unit + (*unit == ' ')) >= 0)
            return arena_format(arena, "; write %.6g, which is in %s", value * UNITS[i].factor,
                                UNITS[i].unit);
    const char *rest = lowered(arena, unit + strspn(unit, "-* "));
    if (!strncmp(rest, "pi", 2) && (!rest[2] || strchr("/* ", rest[2])))
        return "; angles are plain degrees, so pi is 180";
    if (node->key && !strcmp(node->key, "shape"))
        return "; [1, 1] is a ball, [0.1, 0.1] a block and [0.1, 1] a peg";
    if (node->key && !strcmp(node->key, "target"))
        return "; a light cannot follow an actor, so give keys: [[time, [x, y, z]], ...]";
    return "";
}
