// The `signals`, `measures` and `invariants` of a film.

#include "load/sections/internal.h"
#include "load/sections/sections.h"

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

static Signal read_signal(Reader *reader, const Node *node, const char *name, const Names *actors) {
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

enum { UNPLACED = -1, BEING_PLACED = -2 };
static const double USUAL_SETTLING = 0.5; // s

typedef struct {
    Reader *reader;
    const Names *actors;
    Signal *signals;
    Names signal_names;
    const Node *map;
    Measure *measures;
    Names measure_names;
    int *places; // of each written measure among the sorted ones
} MeasureReader;

static int add_signal(MeasureReader *all, const Node *node, const char *name) {
    int index = names_add(&all->signal_names, all->reader->arena, name);
    all->signals[index] = read_signal(all->reader, node, name, all->actors);
    return index;
}

// A signal's name, or a signal written in place, which takes the measure's name.
static int read_measured_signal(MeasureReader *all, const Node *measure) {
    Reader *reader = all->reader;
    const Node *node = read_required(reader, measure, "signal");
    int index = -1;
    if (!node || node->kind != NODE_MAP)
        index = read_reference(reader, node, &all->signal_names, "signal");
    else if (names_find(&all->signal_names, measure->key) < 0)
        index = add_signal(all, node, measure->key);
    else
        report_error(reader->report, node->key_origin, "there is already a signal called '%s'",
                     measure->key);
    if (node && index >= 0 && all->signals[index].kind >= SIGNAL_PLACE)
        report_error(reader->report, node->origin,
                     "a beat is measured on the picture, and '%s' does not come from it",
                     all->signals[index].name);
    return index;
}

static Measure read_measure(MeasureReader *all, const Node *node) {
    Reader *reader = all->reader;
    Measure measure = {.name = node->key, .origin = node->key_origin};
    fields_read(reader, node, &MEASURE_FIELDS, &measure);
    measure.signal = read_measured_signal(all, node);
    const Node *amount = NULL, *until = node_get(node, "until");
    int change = read_one_of(reader, node, "rises falls moves settles", &amount);
    measure.change = change < 0 ? CHANGE_MOVES : (Change)change;
    measure.amount = read_positive(reader, amount, 1);
    if (measure.change == CHANGE_SETTLES && measure.rest <= 0)
        measure.rest = USUAL_SETTLING;
    if (until && amount && measure.until < measure.amount)
        report_error(reader->report, until->origin, "'until' must be at least as much as '%s'",
                     amount->key);
    if (amount && change_has_direction(measure.change) && measure.signal >= 0 &&
        signal_width(&all->signals[measure.signal]) > 1)
        report_error(reader->report, amount->key_origin,
                     "only one number %s: give the signal an `axis`, or use `moves`", amount->key);
    return measure;
}

static int read_after(MeasureReader *all, int written) {
    return read_reference(all->reader, node_get(all->map->items[written], "after"), &all->map->keys,
                          "measure");
}

// Adds a written measure after those that it follows. `chain` has room for all of them.
static void place_measure(MeasureReader *all, int written, int *chain) {
    int length = 0, at = written;
    for (; at >= 0 && all->places[at] == UNPLACED; at = read_after(all, at)) {
        all->places[at] = BEING_PLACED;
        chain[length++] = at;
    }
    int after = at < 0 ? -1 : all->places[at];
    if (after == BEING_PLACED) {
        report_error(all->reader->report, all->map->items[at]->key_origin,
                     "the measures form a cycle: '%s' comes after itself",
                     all->map->items[at]->key);
        after = -1;
    }
    while (length--) {
        const Node *node = all->map->items[chain[length]];
        int place = names_add(&all->measure_names, all->reader->arena, node->key);
        all->measures[place] = read_measure(all, node);
        all->measures[place].after = after;
        after = all->places[chain[length]] = place;
    }
}

void load_measures(Reader *reader, const Node *root, const Names *actors) {
    const Node *signals = node_get(root, "signals"), *measures = node_get(root, "measures");
    int signal_count = read_named(reader, signals), count = read_named(reader, measures);
    MeasureReader all = {reader,
                         actors,
                         ARENA_NEW(reader->arena, Signal, signal_count + count),
                         .map = measures,
                         .measures = ARENA_NEW(reader->arena, Measure, count),
                         .places = ARENA_NEW(reader->arena, int, count)};
    for (int i = 0; i < signal_count; i++)
        add_signal(&all, signals->items[i], signals->items[i]->key);
    for (int i = 0; i < count; i++)
        all.places[i] = UNPLACED;
    int *chain = ARENA_NEW(reader->arena, int, count);
    for (int i = 0; i < count; i++)
        place_measure(&all, i, chain);
    reader->film->measures =
        (Measures){all.signals, all.signal_names.count, all.measures, count, NULL, 0};
    load_invariants(reader, node_get(root, "invariants"), &all.signal_names, &all.measure_names);
}
