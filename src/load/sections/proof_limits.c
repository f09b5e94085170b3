// The `proof` section of a film.
#include "load/sections/sections.h"

#include "core/base/names.h"
#include "load/sections/internal.h"

#include <string.h>

static const double USUAL_CHANGE = 10; // degrees

static bool is_none(const Node *node) {
    return node && !strcmp(node->text, "none");
}

// A limit in metres that the film leaves out grows with the figure.
static void scale_limit(Limit *limit, double stature) {
    limit->most *= limit->declared ? 1 : stature;
}

static Passage read_passage_limits(Fields fields, Passage passage) {
    passage.slip = field_limit(fields, "slip", passage.slip);
    passage.mean_slip = field_limit(fields, "mean_slip", passage.mean_slip);
    passage.turn = field_limit(fields, "turn", passage.turn);
    return passage;
}

static Passage read_named_passage(Reader *reader, const Node *node, Passage usual) {
    const Film *film = reader->film;
    Fields fields = fields_open(reader, node, &PASSAGE_FIELDS, ANY_VARIANT);
    const Node *from = field_node(fields, "from"), *to = field_node(fields, "to");
    Passage passage = read_passage_limits(fields, usual);
    passage.name = node->key;
    int errors = reader->report->error_count;
    passage.first_frame = film_frame(film, read_time_as(reader, from, ROLE_FRAME, 0));
    passage.end_frame = film_frame(film, read_time_as(reader, to, ROLE_FRAME, 0));
    if (from && to && errors == reader->report->error_count && film->frame_count &&
        (passage.end_frame <= passage.first_frame || passage.first_frame >= film->frame_count))
        report_error(reader->report, node->key_origin, "the passage '%s' has no frames", node->key);
    return passage;
}

static void read_passages(Reader *reader, const Node *node, double stature, ActorLimits *limits) {
    const Node *map = node_get(node, "passages");
    int written = read_named(reader, map);
    Passage usual = {0};
    fields_store((Fields){reader, node, &PASSAGE_LIMIT_FIELDS, ANY_VARIANT}, &usual);
    scale_limit(&usual.slip, stature);
    limits->usual = usual;
    Passage *passages = ARENA_NEW(reader->arena, Passage, FOUND_PASSAGES + written);
    for (int i = 0; i < FOUND_PASSAGES; i++) {
        const char *name = PASSAGES_FIELDS.fields[i].name;
        Fields fields =
            fields_open(reader, node_get(map, name), &PASSAGE_LIMIT_FIELDS, ANY_VARIANT);
        passages[i] = read_passage_limits(fields, usual);
        passages[i].name = name;
    }
    limits->passage_count = FOUND_PASSAGES;
    for (int i = 0; i < written; i++)
        if (!field_find(&PASSAGES_FIELDS, ANY_VARIANT, map->items[i]->key))
            passages[limits->passage_count++] = read_named_passage(reader, map->items[i], usual);
    limits->passages = passages;
}

static void read_changes(Reader *reader, const Node *map, const Rig *rig, ActorLimits *limits) {
    int written = read_map(reader, map), count = 0;
    Term *changes = ARENA_NEW(reader->arena, Term, 2 * written + 1);
    for (int i = 0; i < written; i++) {
        const Node *member = map->items[i];
        int sides = channels_find(reader, rig, member, &changes[count]);
        int channel = changes[count].channel;
        if (sides && (channel < AXIS_COUNT || channel >= rig_axis_count(rig) ||
                      channel % AXIS_COUNT > AXIS_ROLL))
            report_error(reader->report, member->key_origin,
                         "a change is to a joint's angle, and '%s' is not one", member->key);
        double degrees = read_number(reader, member, USUAL_CHANGE);
        for (; sides > 0; sides--)
            changes[count++].amount *= degrees;
    }
    if (!written && rig->joint_count > 1)
        changes[count++] = (Term){axis_channel(rig->joint_count / 2, AXIS_PITCH), USUAL_CHANGE};
    limits->changes = changes;
    limits->change_count = count;
}

static ActorLimits read_actor_limits(Reader *reader, const Node *node, const Actor *actor,
                                     const Names *actors) {
    const Rig *rig = actor->rig;
    double stature = actor_stature(actor);
    ActorLimits limits = {0};
    fields_read(reader, node, &ACTOR_LIMIT_FIELDS, &limits);
    scale_limit(&limits.drift, stature);
    scale_limit(&limits.depth, stature);
    limits.overlap.waived = is_none(node_get(node, "overlap"));
    if (node_get(node, "may_enter"))
        limits.may_enter = read_group(reader, node_get(node, "may_enter"), actors);
    limits.feet_down = read_whole(reader, node_get(node, "feet_down"), 0, rig->foot_count, 0);
    read_changes(reader, node_get(node, "changes"), rig, &limits);
    read_passages(reader, node, stature, &limits);
    return limits;
}

// `unset` stands for `none`, and for a limit that is left out.
static double read_bound(Fields fields, const char *key, double unset) {
    return is_none(field_node(fields, key)) ? unset : field_number(fields, key, unset);
}

static Bracket read_bracket(Fields fields, const char *key) {
    Reader *reader = fields.reader;
    const Field *field = field_row(fields, key);
    const Node *node = field_node(fields, key);
    if (is_none(node) || !read_tuple(reader, node, 2, field->pattern))
        return BRACKET_OPEN;
    double least = read_between(reader, node->items[0], field->low, field->high, field->low);
    return (Bracket){least, read_between(reader, node->items[1], least, field->high, field->high)};
}

static void read_answers(Reader *reader, const Node *map, SoundLimits *limits) {
    const Film *film = reader->film;
    Names lines = {0}, measures = {0};
    for (int i = 0; i < film->audio.line_count; i++)
        names_add(&lines, reader->arena, film->audio.lines[i].name);
    for (int i = 0; i < film->measures.measure_count; i++)
        names_add(&measures, reader->arena, film->measures.measures[i].name);
    limits->answer_count = read_map(reader, map);
    Answer *answers = ARENA_NEW(reader->arena, Answer, limits->answer_count);
    for (int i = 0; i < limits->answer_count; i++) {
        const Node *member = map->items[i];
        answers[i].line = find_reference(reader, member->key_origin, member->key, &lines, "line");
        answers[i].within = INFINITY;
        if (member->kind == NODE_MAP)
            member = field_node(fields_read(reader, member, &ANSWER_FIELDS, &answers[i]), "beat");
        answers[i].measure = read_reference(reader, member, &measures, "measure");
    }
    limits->answers = answers;
}

static SoundLimits read_sound(Reader *reader, const Node *node) {
    SoundLimits limits = {0};
    Fields fields = fields_read(reader, node, &SOUND_LIMIT_FIELDS, &limits);
    limits.calls = read_bracket(fields, "calls");
    limits.soft_under = read_bracket(fields, "soft_under");
    limits.room_under = read_bound(fields, "room_under", -INFINITY);
    limits.true_peak = read_bound(fields, "true_peak", INFINITY);
    limits.onsets = read_bound(fields, "onsets", INFINITY);
    limits.knocks = read_bound(fields, "knocks", INFINITY);
    read_answers(reader, node_get(node, "answers"), &limits);
    return limits;
}

static Statement read_statement(Reader *reader, const Node *node, bool may_be_tied) {
    const Film *film = reader->film;
    if (!may_be_tied || node->kind != NODE_MAP)
        return (Statement){read_text(reader, node, ""), 0, film->frame_count, NULL};
    Statement statement = {.says = ""};
    fields_read(reader, node, &STATEMENT_FIELDS, &statement);
    int errors = reader->report->error_count;
    double from = read_time(reader, node_get(node, "from"), 0);
    double to = read_time(reader, node_get(node, "to"), film_time(film, film->frame_count));
    statement.first_frame = (int)clamp(film_frame(film, from), 0, film->frame_count);
    statement.end_frame = (int)clamp(film_frame(film, to), 0, film->frame_count);
    if (errors == reader->report->error_count && film->frame_count &&
        statement.end_frame <= statement.first_frame)
        report_error(reader->report, node->origin, "this statement is about no frames");
    return statement;
}

static Statements read_statements(Reader *reader, const Node *list, bool may_be_tied) {
    int count = read_list(reader, list);
    Statement *items = ARENA_NEW(reader->arena, Statement, count);
    for (int i = 0; i < count; i++)
        items[i] = read_statement(reader, list->items[i], may_be_tied);
    return (Statements){items, count};
}

static Names read_waivers(Reader *reader, const Node *list, const Names *actors) {
    if (!list)
        return (Names){0};
    const Measures *measures = &reader->film->measures;
    Arena *arena = reader->arena;
    Names waived = {0}, of_actors = words_split(arena, ACTOR_CHECKS);
    Names all = words_split(arena, ACTOR_CHECKS " " FILM_CHECKS);
    for (int i = 0; i < measures->measure_count; i++)
        names_intern(&all, arena, measures->measures[i].name);
    for (int i = 0; i < measures->invariant_count; i++)
        names_intern(&all, arena, measures->invariants[i].name);
    for (int i = 0, count = read_list(reader, list); i < count; i++) {
        const Node *item = list->items[i];
        const char *check = NULL;
        if (!strchr(item->text, '.'))
            read_reference(reader, item, &all, "check");
        else if (read_owner(reader, item, actors, &check) >= 0)
            find_reference(reader, item->origin, check, &of_actors, "check");
        names_intern(&waived, arena, item->text);
    }
    return waived;
}

void load_proof_limits(Reader *reader, const Node *node, const Names *actors) {
    Film *film = reader->film;
    fields_read(reader, node, &PROOF_FIELDS, &film->proof);
    const Node *map = node_get(node, "actors");
    for (int i = 0, count = read_map(reader, map); i < count; i++)
        find_reference(reader, map->items[i]->key_origin, map->items[i]->key, actors, "actor");
    ActorLimits *standards = ARENA_NEW(reader->arena, ActorLimits, film->actor_count);
    for (int i = 0; i < film->actor_count; i++)
        if (!rig_is_unknown(film->actors[i].rig))
            standards[i] = read_actor_limits(reader, node_get(map, film->actors[i].name),
                                             &film->actors[i], actors);
    film->proof.standards = standards;
    film->proof.sound = read_sound(reader, node_get(node, "sound"));
    film->proof.by_eye = read_statements(reader, node_get(node, "by_eye"), true);
    film->proof.waived = read_waivers(reader, node_get(node, "waive"), actors);
    film->proof.unknown = read_statements(reader, node_get(node, "unknown"), false);
}
