// What is read from each frame of a render.
#include "load/sections/sections.h"

#include "load/sections/references.h"

// In the order of SignalKind.
#define SIGNAL_KINDS "pixels centroid top position direction angle place channel"

static void read_subject(Reader *reader, const Node *node, const Names *actors, Signal *signal) {
    const Field *field = field_find(&SIGNAL_FIELDS, ANY_VARIANT, node->key);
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
        if (read_tuple(reader, node, field->count, field->pattern))
            for (int i = 0; i < field->count; i++)
                signal->landmarks[i] = read_landmark(reader, node->items[i], actors);
        break;
    case SIGNAL_CHANNEL:
        signal->channel = read_actor_channel(reader, node, actors, &signal->actor);
        break;
    }
}

Signal read_signal(Reader *reader, const Node *node, const char *name, const Names *actors) {
    Signal signal = {.name = name, .plane_axis = -1, .axis = -1};
    fields_read(reader, node, &SIGNAL_FIELDS, &signal);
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
        fields_open(reader, plane, &PLANE_FIELDS, ANY_VARIANT);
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
