#include "load/invariants.h"

#include "base/limits.h"
#include "load/load.h"
#include "math/exact.h"

// In the order of CheckKind.
#define CHECK_KINDS "beats at_least at_most ends follows stays_near reverses"
static const char *const CHECK_FIELDS[] = {
    "says beats",
    "says signal at_least from to share",
    "says signal at_most from to share",
    "says signal ends within from to",
    "says signal follows correlation from to",
    "says signal stays_near within from to",
    "says signal reverses",
};
static const double USUAL_CORRELATION = 0.99;

typedef struct {
    Reader *reader;
    const Names *signals, *measures;
} CheckReader;

static Moment read_moment(const CheckReader *checks, const Node *node, int fallback) {
    const Film *film = checks->reader->film;
    double seconds;
    if (!node)
        return (Moment){-1, fallback};
    if (time_parse(node->text, film->rate, &seconds))
        return (Moment){-1, (int)clamp(film_frame(film, seconds), 0, film->frame_count)};
    return (Moment){read_reference(checks->reader, node, checks->measures, "measure"), 0};
}

static Span read_span(const CheckReader *checks, const Node *from, const Node *to) {
    Span span = {.from = read_moment(checks, from, 0)};
    span.to = read_moment(checks, to, checks->reader->film->frame_count);
    return span;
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

static Check read_check(const CheckReader *checks, const Node *node) {
    Reader *reader = checks->reader;
    const Node *subject = NULL;
    int kind = read_one_of(reader, node, CHECK_KINDS, &subject);
    read_fields(reader, node,
                kind < 0 ? CHECK_KINDS " says signal from to share within correlation"
                         : CHECK_FIELDS[kind]);
    read_text(reader, node_get(node, "says"), ""); // within `all`, it is only a comment
    Check check = {.kind = kind < 0 ? CHECK_BEATS : (CheckKind)kind};
    if (check.kind == CHECK_BEATS) {
        read_choice(reader, kind < 0 ? NULL : subject, "on_time", 0);
        return check;
    }
    check.signal = read_single_signal(checks, read_required(reader, node, "signal"));
    check.span = read_span(checks, node_get(node, "from"), node_get(node, "to"));
    check.share = read_between(reader, node_get(node, "share"), 0, 1, 1);
    if (kind == CHECK_ENDS || kind == CHECK_STAYS_NEAR)
        check.within =
            read_between(reader, read_required(reader, node, "within"), 0, LIMIT_MAGNITUDE, 0);
    if (kind == CHECK_FOLLOWS || kind == CHECK_STAYS_NEAR) {
        check.other_signal = read_single_signal(checks, subject);
        check.value = read_between(reader, node_get(node, "correlation"), -1, 1, USUAL_CORRELATION);
    } else if (kind != CHECK_REVERSES) {
        check.value = read_number(reader, subject, 0);
    } else if (read_tuple(reader, subject, 2, "two spans, each [from, to]")) {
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
        read_fields(reader, node, "says all");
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
