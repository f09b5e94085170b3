#include "load/signals.h"

#include <fnmatch.h>
#include <string.h>

// In the order of SignalKind.
#define SIGNAL_KINDS "pixels centroid top position direction angle place channel"

// Splits "actor.rest". Returns the actor, or -1 after an error.
static int read_owner(Reader *reader, const Node *node, const Names *actors, const char **rest) {
    const char *text = read_text(reader, node, NULL), *dot = text ? strchr(text, '.') : NULL;
    if (text && !dot)
        report_error(reader->report, node->origin, "'%s' must start with an actor's name and a dot",
                     text);
    if (!dot)
        return -1;
    *rest = dot + 1;
    return find_reference(reader, node->origin,
                          arena_text(reader->arena, text, (size_t)(dot - text)), actors, "actor");
}

// `{from: actor.joint}`: every part on that joint and beyond it.
static void add_limb(Reader *reader, const Node *node, const Names *actors, bool *pieces) {
    read_fields(reader, node, "from");
    const Node *from = read_required(reader, node, "from");
    const char *name = NULL;
    int owner = read_owner(reader, from, actors, &name);
    if (owner < 0)
        return;
    const Actor *actor = &reader->film->actors[owner];
    int root = find_reference(reader, from->origin, name, &actor->rig->joint_names, "joint");
    for (int i = 0; root >= 0 && i < actor->rig->part_count; i++) {
        int joint = actor->rig->parts[i].joint;
        while (joint > root)
            joint = actor->rig->joints[joint].parent;
        pieces[actor->first_piece + i] |= joint == root;
    }
}

// An actor's name, or a part's, in which `*` stands for anything.
static void add_matches(Reader *reader, const Node *node, const Names *actors, bool *pieces) {
    const Film *film = reader->film;
    const char *pattern = read_text(reader, node, NULL);
    if (!pattern)
        return;
    int actor = names_find(actors, pattern);
    bool matched = false;
    for (int i = 0; i < film->piece_count; i++) {
        const Piece *piece = &film->pieces[i];
        if ((actor >= 0 && piece->actor == actor) || !strcmp(pattern, piece->name) ||
            fnmatch(pattern, piece->name, 0) == 0)
            pieces[i] = matched = true;
    }
    if (matched)
        return;
    Names known = {0};
    for (int i = 0; strchr(pattern, '.') && i < film->piece_count; i++)
        names_add(&known, reader->arena, film->pieces[i].name);
    if (actor >= 0)
        report_error(reader->report, node->origin, "the actor '%s' has no parts", pattern);
    else
        find_reference(reader, node->origin, pattern, known.count ? &known : actors,
                       known.count ? "part" : "actor");
}

static const bool *read_group(Reader *reader, const Node *node, const Names *actors) {
    bool *pieces = ARENA_NEW(reader->arena, bool, reader->film->piece_count);
    bool is_list = node->kind == NODE_LIST && node->count;
    for (int i = 0; i < (is_list ? node->count : 1); i++) {
        const Node *item = is_list ? node->items[i] : node;
        if (item->kind == NODE_MAP)
            add_limb(reader, item, actors, pieces);
        else
            add_matches(reader, item, actors, pieces);
    }
    return pieces;
}

static Landmark read_landmark(Reader *reader, const Node *node, const Names *actors) {
    Landmark landmark = {.actor = -1};
    if (node->kind == NODE_LIST) {
        landmark.at = read_vec3(reader, node, landmark.at);
        return landmark;
    }
    const char *name = NULL;
    landmark.actor = read_owner(reader, node, actors, &name);
    if (landmark.actor >= 0)
        landmark.point =
            find_reference(reader, node->origin, name,
                           &reader->film->actors[landmark.actor].rig->point_names, "point");
    return landmark;
}

static void read_subject(Reader *reader, const Node *node, const Names *actors, Signal *signal) {
    const char *name = NULL;
    int count = signal->kind == SIGNAL_ANGLE ? 3 : 2;
    switch (signal->kind) {
    case SIGNAL_PIXELS:
    case SIGNAL_CENTROID:
    case SIGNAL_TOP:
        signal->pieces = read_group(reader, node, actors);
        break;
    case SIGNAL_POSITION:
    case SIGNAL_PLACE:
        signal->landmarks[0] = read_landmark(reader, node, actors);
        break;
    case SIGNAL_DIRECTION:
    case SIGNAL_ANGLE:
        if (read_tuple(reader, node, count, count == 3 ? "[point, corner, point]" : "[from, to]"))
            for (int i = 0; i < count; i++)
                signal->landmarks[i] = read_landmark(reader, node->items[i], actors);
        break;
    case SIGNAL_CHANNEL:
        signal->actor = read_owner(reader, node, actors, &name);
        if (signal->actor >= 0)
            signal->channel =
                find_reference(reader, node->origin, name,
                               &reader->film->actors[signal->actor].rig->channel_names, "channel");
        break;
    }
}

Signal read_signal(Reader *reader, const Node *node, const char *name, const Names *actors) {
    Signal signal = {.name = name, .plane_axis = -1, .axis = -1};
    read_fields(reader, node, SIGNAL_KINDS " plane axis");
    const Node *subject = NULL, *plane = node_get(node, "plane"), *axis = node_get(node, "axis");
    int kind = read_one_of(reader, node, SIGNAL_KINDS, &subject);
    if (kind < 0)
        return signal;
    signal.kind = (SignalKind)kind;
    read_subject(reader, subject, actors, &signal);
    if (plane && kind != SIGNAL_CENTROID && kind != SIGNAL_POSITION) {
        report_error(reader->report, plane->key_origin,
                     "only a centroid or a position has a plane");
    } else if (plane) {
        const Node *at = NULL;
        read_fields(reader, plane, "x y z");
        signal.plane_axis = read_one_of(reader, plane, "x y z", &at);
        signal.plane_at = read_number(reader, at, 0);
    }
    if (axis && signal_width(&signal) == 1)
        report_error(reader->report, axis->key_origin, "'%s' is one number, so it has no axis",
                     subject->key);
    else
        signal.axis = read_choice(reader, axis, signal_width(&signal) == 3 ? "x y z" : "x y", -1);
    return signal;
}
