// A film's `timecode`, `tempo` and `moments`.
#include "load/sections/sections.h"

#include "core/base/limits.h"

#include <assert.h>

static void read_start(Reader *reader, const Node *node) {
    Clock *clock = &reader->film->clock;
    const char *text = read_text(reader, node, NULL);
    Timecode start;
    if (text && !timecode_parse(text, &start))
        report_error(reader->report, node->origin,
                     "'timecode' must be a timecode, such as \"01:00:00:00\", not '%.60s'", text);
    else if (text && read_time_text(reader, node, &(TimeText){0}))
        *clock = (Clock){start, .has_start = true};
}

// `node` is the tempo, or one of its changes. What it leaves out stays as in `section`.
static TempoSection read_section(Reader *reader, const Node *node, const FieldTable *table,
                                 TempoSection section) {
    if (node->kind == NODE_SCALAR && table == &TEMPO_FIELDS) {
        const Field *field = field_find(table, ANY_VARIANT, "bpm");
        section.bpm = read_between(reader, node, field->low, field->high, section.bpm);
    } else {
        fields_read(reader, node, table, &section);
    }
    return section;
}

static void read_tempo(Reader *reader, const Node *node) {
    if (!node)
        return;
    const Node *changes = node_get(node, "changes");
    int written = read_list(reader, changes), count = 1;
    TempoSection *sections = ARENA_NEW(reader->arena, TempoSection, written + 1);
    int usual_beats = (int)field_find(&TEMPO_FIELDS, ANY_VARIANT, "beats")->usual[0];
    sections[0] = read_section(reader, node, &TEMPO_FIELDS, (TempoSection){1, usual_beats, 120, 0});
    for (int i = 0; i < written; i++) {
        TempoSection last = sections[count - 1];
        int errors = reader->report->error_count;
        TempoSection next = read_section(reader, changes->items[i], &TEMPO_CHANGE_FIELDS, last);
        next.seconds = tempo_seconds((Tempo){sections, count}, (BarBeat){next.bar, 1});
        if (next.bar > last.bar)
            sections[count++] = next;
        else if (errors == reader->report->error_count)
            report_error(reader->report, changes->items[i]->origin,
                         "changes of tempo are out of order: bar %d comes after bar %d", next.bar,
                         last.bar);
    }
    reader->film->clock.tempo = (Tempo){sections, count};
}

// A moment, or the start of bar 1.
typedef struct {
    const Node *node; // NULL for a bar 1 that starts at 0
    TimeText text;
    int walk;      // the last one that came through it, counting from 1
    int dependent; // the one before it on that walk, or -1
} Definition;

static const char *name_of(const Clock *clock, int index) {
    return index < clock->moment_names.count ? clock->moment_names.names[index] : "the tempo";
}

static void report_cycle(Reader *reader, const Definition *definitions, int first) {
    enum { MOST_NAMED = 8 };
    const Clock *clock = &reader->film->clock;
    const char *chain = name_of(clock, first);
    int at = definitions[first].text.base;
    for (int named = 1; at != first && named < MOST_NAMED; named++) {
        chain = arena_format(reader->arena, "%s, then %s", chain, name_of(clock, at));
        at = definitions[at].text.base;
    }
    report_error(reader->report, definitions[first].node->origin,
                 "these times form a cycle, since each is given by the next: %s%s, then %s", chain,
                 at == first ? "" : ", then others", name_of(clock, first));
}

// Each has one base, so a walk from it ends at frame 0, at one that is known, or in a cycle.
static void resolve(Reader *reader, Definition *definitions, int count, double *values) {
    for (int first = 0; first < count; first++) {
        int last = -1, at = first;
        for (; at >= 0 && !definitions[at].walk; at = definitions[at].text.base) {
            definitions[at].walk = first + 1;
            definitions[at].dependent = last;
            last = at;
        }
        bool is_cycle = at >= 0 && definitions[at].walk == first + 1;
        if (is_cycle)
            report_cycle(reader, definitions, at);
        double value = is_cycle ? NAN : at < 0 ? 0 : values[at];
        for (; last >= 0; last = definitions[last].dependent) {
            value += definitions[last].text.offset;
            if (fabs(value) > LIMIT_MAGNITUDE) {
                assert(definitions[last].node);
                report_error(reader->report, definitions[last].node->origin,
                             "this time is more than %d s from the start", LIMIT_MAGNITUDE);
                value = NAN;
            }
            values[last] = value;
        }
    }
}

static void read_moments(Reader *reader, const Node *root) {
    Clock *clock = &reader->film->clock;
    int count = clock->moment_names.count;
    Definition *definitions = ARENA_NEW(reader->arena, Definition, count + 1);
    for (int i = 0; i <= count; i++) {
        const Node *node = i < count ? node_get(root, "moments")->items[i]
                                     : node_get(node_get(root, "tempo"), "from");
        definitions[i] = (Definition){.node = node, .text = {.base = -1}};
        if (node && !read_time_text(reader, node, &definitions[i].text))
            definitions[i].text = (TimeText){.base = -1, .offset = NAN};
    }
    double *values = ARENA_NEW(reader->arena, double, count + 1);
    resolve(reader, definitions, count + 1, values);
    clock->moments = values;
    for (int i = 0; i <= count && reader->times; i++)
        if (definitions[i].node)
            time_log_add(reader->times, definitions[i].node, i < count ? ROLE_PLAIN : ROLE_SCORE,
                         definitions[i].text, values[i])
                ->defines = i;
}

static void name_moments(Reader *reader, const Node *map) {
    for (int i = 0, count = read_named(reader, map); i < count; i++) {
        const Node *member = map->items[i];
        if (time_is_literal(member->key))
            report_error(reader->report, member->key_origin,
                         "a moment cannot be called '%s', which reads as a time", member->key);
        names_add(&reader->film->clock.moment_names, reader->arena, member->key);
    }
}

// Reads the moments for a trial, with every hour counted.
static bool lasts_under_an_hour(const Reader *reader, const Node *root) {
    Report ignored = {0};
    Reader trial = {reader->arena, &ignored, reader->film, .root = root};
    read_moments(&trial, root);
    double duration = read_time(&trial, node_get(root, "duration"), 0);
    report_release(&ignored);
    return duration < 3600;
}

void load_clock(Reader *reader, const Node *root) {
    Clock *clock = &reader->film->clock;
    read_start(reader, node_get(root, "timecode"));
    read_tempo(reader, node_get(root, "tempo"));
    name_moments(reader, node_get(root, "moments"));
    clock->skips_hours = !clock->has_start && lasts_under_an_hour(reader, root);
    read_moments(reader, root);
}
