// The `proof` section of a film.
#include "load/sections/sections.h"

#include "core/base/limits.h"
#include "core/base/names.h"
#include "load/sections/channels.h"
#include "load/sections/references.h"

#include <string.h>

static const double USUAL_SLIP = 0.005, USUAL_DRIFT = 0.008,
                    USUAL_DEPTH = 0.0015; // m, at a stature of 1
static const double USUAL_CHANGE = 10;    // degrees
static const double USUAL_SPEED_ERROR = 0.05;
static const double MOST_DECIBELS = 200;
static const char *const FOUND_NAMES[FOUND_PASSAGES] = {"walking", "turning", "standing"};

static bool is_none(const Node *node) {
    return node && !strcmp(node->text, "none");
}

static Limit limit_of(double most) {
    return (Limit){most, false, false};
}

static Limit read_limit(Reader *reader, const Node *map, const char *key, Limit usual) {
    const Node *node = node_get(map, key);
    if (!node)
        return (Limit){usual.most, false, usual.waived};
    if (is_none(node))
        return (Limit){INFINITY, false, usual.waived || isfinite(usual.most)};
    return (Limit){read_between(reader, node, 0, LIMIT_MAGNITUDE, usual.most), true, false};
}

static Passage read_passage_limits(Reader *reader, const Node *node, Passage passage) {
    passage.slip = read_limit(reader, node, "slip", passage.slip);
    passage.mean_slip = read_limit(reader, node, "mean_slip", passage.mean_slip);
    passage.turn = read_limit(reader, node, "turn", passage.turn);
    return passage;
}

static Passage read_named_passage(Reader *reader, const Node *node, Passage usual) {
    const Film *film = reader->film;
    read_fields(reader, node, "from to slip mean_slip turn");
    const Node *from = read_required(reader, node, "from"), *to = read_required(reader, node, "to");
    Passage passage = read_passage_limits(reader, node, usual);
    passage.name = node->key;
    int errors = reader->report->error_count;
    passage.first_frame = film_frame(film, read_time(reader, from, 0));
    passage.end_frame = film_frame(film, read_time(reader, to, 0));
    if (from && to && errors == reader->report->error_count && film->frame_count &&
        (passage.end_frame <= passage.first_frame || passage.first_frame >= film->frame_count))
        report_error(reader->report, node->key_origin, "the passage '%s' has no frames", node->key);
    return passage;
}

static void read_passages(Reader *reader, const Node *node, double stature,
                          ActorLimits *actor_limits) {
    const Node *map = node_get(node, "passages");
    int written = read_named(reader, map);
    Passage usual = actor_limits->usual =
        read_passage_limits(reader, node,
                            (Passage){.slip = limit_of(USUAL_SLIP * stature),
                                      .mean_slip = limit_of(INFINITY),
                                      .turn = limit_of(INFINITY)});
    Passage *passages = ARENA_NEW(reader->arena, Passage, FOUND_PASSAGES + written);
    Names found = {0};
    for (int i = 0; i < FOUND_PASSAGES; i++) {
        const Node *limits = node_get(map, FOUND_NAMES[i]);
        read_fields(reader, limits, "slip mean_slip turn");
        passages[i] = read_passage_limits(reader, limits, usual);
        passages[i].name = FOUND_NAMES[i];
        names_add(&found, reader->arena, FOUND_NAMES[i]);
    }
    actor_limits->passage_count = FOUND_PASSAGES;
    for (int i = 0; i < written; i++)
        if (names_find(&found, map->items[i]->key) < 0)
            passages[actor_limits->passage_count++] =
                read_named_passage(reader, map->items[i], usual);
    actor_limits->passages = passages;
}

static void read_changes(Reader *reader, const Node *map, const Rig *rig,
                         ActorLimits *actor_limits) {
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
    actor_limits->changes = changes;
    actor_limits->change_count = count;
}

static ActorLimits read_actor_limits(Reader *reader, const Node *node, const Actor *actor,
                                     const Names *actors) {
    read_fields(reader, node,
                "changes rigid slip mean_slip turn drift depth overlap may_enter feet_down "
                "passages speed_error wrong_sweeps");
    const Rig *rig = actor->rig;
    double stature = actor_stature(actor);
    ActorLimits actor_limits = {.rigid = read_flag(reader, node_get(node, "rigid"), false)};
    actor_limits.drift = read_limit(reader, node, "drift", limit_of(USUAL_DRIFT * stature));
    actor_limits.depth = read_limit(reader, node, "depth", limit_of(USUAL_DEPTH * stature));
    actor_limits.overlap = read_limit(reader, node, "overlap", limit_of(INFINITY));
    actor_limits.overlap.waived = is_none(node_get(node, "overlap"));
    if (node_get(node, "may_enter"))
        actor_limits.may_enter = read_group(reader, node_get(node, "may_enter"), actors);
    actor_limits.speed_error = read_limit(reader, node, "speed_error", limit_of(USUAL_SPEED_ERROR));
    actor_limits.wrong_sweeps = read_limit(reader, node, "wrong_sweeps", limit_of(0));
    actor_limits.feet_down = read_whole(reader, node_get(node, "feet_down"), 0, rig->foot_count, 0);
    read_changes(reader, node_get(node, "changes"), rig, &actor_limits);
    read_passages(reader, node, stature, &actor_limits);
    return actor_limits;
}

static double read_decibels(Reader *reader, const Node *node, double unset) {
    return is_none(node) ? unset : read_between(reader, node, -MOST_DECIBELS, MOST_DECIBELS, unset);
}

static Bracket read_bracket(Reader *reader, const Node *node) {
    if (!node || is_none(node) || !read_tuple(reader, node, 2, "[least, most]"))
        return BRACKET_OPEN;
    Bracket bracket;
    bracket.least =
        read_between(reader, node->items[0], -MOST_DECIBELS, MOST_DECIBELS, -MOST_DECIBELS);
    bracket.most =
        read_between(reader, node->items[1], bracket.least, MOST_DECIBELS, MOST_DECIBELS);
    return bracket;
}

static void read_answers(Reader *reader, const Node *map, SoundLimits *actor_limits) {
    const Film *film = reader->film;
    Names lines = {0}, measures = {0};
    for (int i = 0; i < film->audio.line_count; i++)
        names_add(&lines, reader->arena, film->audio.lines[i].name);
    for (int i = 0; i < film->measures.measure_count; i++)
        names_add(&measures, reader->arena, film->measures.measures[i].name);
    actor_limits->answer_count = read_map(reader, map);
    Answer *answers = ARENA_NEW(reader->arena, Answer, actor_limits->answer_count);
    for (int i = 0; i < actor_limits->answer_count; i++) {
        const Node *member = map->items[i];
        answers[i].line = find_reference(reader, member->key_origin, member->key, &lines, "line");
        bool has_wait = member->kind == NODE_MAP;
        if (has_wait)
            read_fields(reader, member, "beat within");
        answers[i].measure =
            read_reference(reader, has_wait ? read_required(reader, member, "beat") : member,
                           &measures, "measure");
        answers[i].within = read_duration(reader, node_get(member, "within"), INFINITY);
    }
    actor_limits->answers = answers;
}

static SoundLimits read_sound(Reader *reader, const Node *node) {
    read_fields(reader, node, "calls soft_under room_under true_peak onsets knocks answers");
    SoundLimits actor_limits = {.calls = read_bracket(reader, node_get(node, "calls"))};
    actor_limits.soft_under = read_bracket(reader, node_get(node, "soft_under"));
    actor_limits.room_under = read_decibels(reader, node_get(node, "room_under"), -INFINITY);
    actor_limits.true_peak = read_decibels(reader, node_get(node, "true_peak"), INFINITY);
    actor_limits.onsets = read_limit(reader, node, "onsets", limit_of(INFINITY)).most;
    actor_limits.knocks = read_limit(reader, node, "knocks", limit_of(INFINITY)).most;
    read_answers(reader, node_get(node, "answers"), &actor_limits);
    return actor_limits;
}

static Statement read_statement(Reader *reader, const Node *node, bool may_be_tied) {
    const Film *film = reader->film;
    if (!may_be_tied || node->kind != NODE_MAP)
        return (Statement){read_text(reader, node, ""), 0, film->frame_count, NULL};
    read_fields(reader, node, "says from to frames");
    Statement statement = {.says = read_text(reader, read_required(reader, node, "says"), ""),
                           .frames = read_text(reader, node_get(node, "frames"), NULL)};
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

static void add_once(Arena *arena, Names *names, const char *name) {
    if (names_find(names, name) < 0)
        names_add(names, arena, name);
}

static Names read_waivers(Reader *reader, const Node *list, const Names *actors) {
    const Measures *measures = &reader->film->measures;
    Arena *arena = reader->arena;
    Names waived = {0}, of_actors = words_split(arena, ACTOR_CHECKS);
    Names all = words_split(arena, ACTOR_CHECKS " " FILM_CHECKS);
    for (int i = 0; list && i < measures->measure_count; i++)
        add_once(arena, &all, measures->measures[i].name);
    for (int i = 0; list && i < measures->invariant_count; i++)
        add_once(arena, &all, measures->invariants[i].name);
    for (int i = 0, count = read_list(reader, list); i < count; i++) {
        const Node *item = list->items[i];
        const char *check = NULL;
        if (!strchr(item->text, '.'))
            read_reference(reader, item, &all, "check");
        else if (read_owner(reader, item, actors, &check) >= 0)
            find_reference(reader, item->origin, check, &of_actors, "check");
        add_once(arena, &waived, item->text);
    }
    return waived;
}

void load_proof_limits(Reader *reader, const Node *node, const Names *actors) {
    Film *film = reader->film;
    read_fields(reader, node, "actors sound waive by_eye unknown");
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
