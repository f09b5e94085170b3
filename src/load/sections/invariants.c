// What must hold of a film's signals.
#include "load/sections/sections.h"

#include "core/math/exact.h"

#include <string.h>

typedef struct {
    Reader *reader;
    const Names *signals, *measures;
} CheckReader;

// A measure's name, or else `end`.
static bool find_event(const CheckReader *checks, const char *name, Event *event) {
    event->measure = names_find(checks->measures, name);
    event->frame = event->measure < 0 ? checks->reader->film->frame_count : 0;
    return event->measure >= 0 || !strcmp(name, "end");
}

// Whether it names no measure, but gives a time on the film's clock or is meant to.
static bool is_fixed(const CheckReader *checks, const char *text, const char *name) {
    const Names *moments = &checks->reader->film->clock.moment_names;
    return time_is_literal(text) || names_find(moments, text) >= 0 ||
           names_find(moments, name) >= 0;
}

static Event read_event(const CheckReader *checks, const Node *node, int fallback) {
    Reader *reader = checks->reader;
    const Film *film = reader->film;
    if (!node)
        return (Event){-1, fallback, NULL};
    Event event = {-1, 0, node->text};
    TimeText offset = {0};
    bool is_number = length_parse(node->text, film->rate, &(double){0}) && !strchr(node->text, ':');
    bool found = !is_number && find_event(checks, node->text, &event);
    size_t length = found || is_number ? 0 : time_split_offset(node->text, film->rate, &offset);
    const char *name = length ? arena_text(reader->arena, node->text, length) : node->text;
    found = found || (length && find_event(checks, name, &event));
    if (!found && is_fixed(checks, node->text, name)) {
        int frame = film_frame(film, read_time_as(reader, node, ROLE_FRAME, 0));
        return (Event){-1, (int)clamp(frame, 0, film->frame_count), node->text};
    }
    if (!found && !length)
        event.measure = read_reference(reader, node, checks->measures, "measure");
    else if (!found || event.measure >= 0) // notes that it is used
        find_reference(reader, node->origin, name, checks->measures, "measure");
    event.frame += length ? film_frame(film, offset.offset) : 0;
    return event;
}

static Span read_span(const CheckReader *checks, const Node *from, const Node *to) {
    Span span = {.from = read_event(checks, from, 0)};
    span.to = read_event(checks, to, checks->reader->film->frame_count);
    return span;
}

// The frames `from` one event `to` another, or the one frame `at` a event.
static Span read_frames(const CheckReader *checks, const Node *node) {
    const Node *at = node_get(node, "at");
    if (!at)
        return read_span(checks, node_get(node, "from"), node_get(node, "to"));
    read_refuse(checks->reader, node, "from", "does not go with `at`");
    read_refuse(checks->reader, node, "to", "does not go with `at`");
    Event first = read_event(checks, at, 0);
    if (first.measure < 0 && first.frame == checks->reader->film->frame_count)
        first.frame--;
    return (Span){first, {first.measure, first.frame + 1, first.name}};
}

static void read_order(const CheckReader *checks, const Node *list, Check *check) {
    Reader *reader = checks->reader;
    int count = read_list(reader, list);
    if (list->kind == NODE_LIST ? count < 2 : node_is_blank(list))
        report_error(reader->report, list->origin, "'order' needs at least two events");
    OrderStep *steps = ARENA_NEW(reader->arena, OrderStep, count);
    for (int i = 0; i < count; i++) {
        const Node *item = list->items[i];
        bool is_list = item->kind == NODE_LIST && item->count;
        Event *events = ARENA_NEW(reader->arena, Event, is_list ? item->count : 1);
        steps[i] = (OrderStep){events, is_list ? item->count : 1};
        for (int k = 0; k < steps[i].count; k++)
            events[k] = read_event(checks, is_list ? item->items[k] : item, 0);
    }
    check->steps = steps;
    check->step_count = count;
}

static Span read_pair(const CheckReader *checks, const Node *node) {
    bool is_pair = read_tuple(checks->reader, node, 2, "[from, to]");
    return read_span(checks, is_pair ? node->items[0] : NULL, is_pair ? node->items[1] : NULL);
}

static int read_single_signal(const CheckReader *checks, const Node *node) {
    Reader *reader = checks->reader;
    int index = read_reference(reader, node, checks->signals, "signal");
    if (index >= 0 && signal_width(&reader->film->measures.signals[index]) > 1)
        report_error(reader->report, node->origin,
                     "an invariant needs one number a frame: give '%s' an `axis`", node->text);
    return index;
}

static void read_comparison(const CheckReader *checks, const Node *other, Check *check) {
    Reader *reader = checks->reader;
    const Signal *signals = reader->film->measures.signals;
    check->other_signal = read_single_signal(checks, other);
    if (check->signal < 0 || check->other_signal < 0)
        return;
    const Signal *a = &signals[check->signal], *b = &signals[check->other_signal];
    if (*signal_unit(a) && *signal_unit(b) && strcmp(signal_unit(a), signal_unit(b)) != 0)
        report_error(reader->report, other->origin,
                     "'%s' is in %s and '%s' in %s, so neither is %s the other", a->name,
                     signal_unit(a), b->name, signal_unit(b), other->key);
}

static Check read_check(const CheckReader *checks, const Node *node) {
    Reader *reader = checks->reader;
    const Node *subject = NULL;
    int kind = read_one_of(reader, node, CHECK_KINDS, &subject);
    Fields fields = fields_open(reader, node, &CHECK_FIELDS, kind < 0 ? ANY_VARIANT : kind);
    read_text(reader, node_get(node, "says"), ""); // within `all`, it is only a comment
    Check check = {kind < 0 ? CHECK_BEATS : (CheckKind)kind, .within = INFINITY, .share = 1};
    if (kind >= 0)
        fields_store(fields, &check);
    if (check.kind == CHECK_BEATS) {
        read_choice(reader, kind < 0 ? NULL : subject, "on_time", 0);
        return check;
    }
    if (check.kind == CHECK_ORDER) {
        read_order(checks, subject, &check);
        return check;
    }
    const Node *signal = field_node(fields, "signal");
    check.signal = kind == CHECK_STILL ? read_reference(reader, signal, checks->signals, "signal")
                                       : read_single_signal(checks, signal);
    check.span = read_frames(checks, node);
    if (kind == CHECK_FOLLOWS || kind == CHECK_STAYS_NEAR) {
        check.other_signal = read_single_signal(checks, subject);
    } else if (kind == CHECK_ABOVE || kind == CHECK_BELOW) {
        read_comparison(checks, subject, &check);
    } else if (kind != CHECK_REVERSES) {
        check.value = field_number(fields, subject->key, 0);
    } else if (read_tuple(reader, subject, 2, field_row(fields, "reverses")->pattern)) {
        check.span = read_pair(checks, subject->items[0]);
        check.other_span = read_pair(checks, subject->items[1]);
    }
    return check;
}

// One check, or several under `all`.
static Invariant read_invariant(const CheckReader *checks, const Node *node) {
    Reader *reader = checks->reader;
    const Node *all = node_get(node, "all");
    if (all)
        fields_open(reader, node, &INVARIANT_FIELDS, ANY_VARIANT);
    int count = all ? read_list(reader, all) : 1;
    if (all && !count)
        report_error(reader->report, all->origin, "'all' needs at least one check");
    Check *list = ARENA_NEW(reader->arena, Check, count);
    for (int i = 0; i < count; i++)
        list[i] = read_check(checks, all ? all->items[i] : node);
    return (Invariant){node->key, read_text(reader, node_get(node, "says"), ""), list, count};
}

void load_invariants(Reader *reader, const Node *map, const Names *signals, const Names *measures) {
    CheckReader checks = {reader, signals, measures};
    int count = read_named(reader, map);
    Invariant *invariants = ARENA_NEW(reader->arena, Invariant, count);
    for (int i = 0; i < count; i++)
        invariants[i] = read_invariant(&checks, map->items[i]);
    reader->film->measures.invariants = invariants;
    reader->film->measures.invariant_count = count;
}
