#include "load/standards.h"

#include "base/limits.h"
#include "load/channels.h"
#include "load/references.h"

#include <string.h>

static const double USUAL_SLIP = 0.005, USUAL_DRIFT = 0.008, USUAL_DEPTH = 0.0015; // m
static const double USUAL_CHANGE = 10;                                             // degrees
static const double USUAL_SPEED_ERROR = 0.05;
static const double MOST_DECIBELS = 200;
static const char *const FOUND_NAMES[FOUND_PASSAGES] = {"walking", "turning", "standing"};

static bool is_none(const Node *node) {
    return node && !strcmp(node->text, "none");
}

static double read_limit(Reader *reader, const Node *map, const char *key, double fallback) {
    const Node *node = node_get(map, key);
    if (is_none(node))
        return INFINITY;
    return read_between(reader, node, 0, LIMIT_MAGNITUDE, fallback);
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

static void read_passages(Reader *reader, const Node *node, Standard *standard) {
    const Node *map = node_get(node, "passages");
    int written = read_named(reader, map);
    Passage usual = read_passage_limits(
        reader, node, (Passage){.slip = USUAL_SLIP, .mean_slip = INFINITY, .turn = INFINITY});
    Passage *passages = ARENA_NEW(reader->arena, Passage, FOUND_PASSAGES + written);
    Names found = {0};
    for (int i = 0; i < FOUND_PASSAGES; i++) {
        const Node *limits = node_get(map, FOUND_NAMES[i]);
        read_fields(reader, limits, "slip mean_slip turn");
        passages[i] = read_passage_limits(reader, limits, usual);
        passages[i].name = FOUND_NAMES[i];
        names_add(&found, reader->arena, FOUND_NAMES[i]);
    }
    standard->passage_count = FOUND_PASSAGES;
    for (int i = 0; i < written; i++)
        if (names_find(&found, map->items[i]->key) < 0)
            passages[standard->passage_count++] = read_named_passage(reader, map->items[i], usual);
    standard->passages = passages;
}

static void read_changes(Reader *reader, const Node *map, const Rig *rig, Standard *standard) {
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
    standard->changes = changes;
    standard->change_count = count;
}

static Standard read_standard(Reader *reader, const Node *node, const Rig *rig) {
    read_fields(reader, node,
                "changes rigid slip mean_slip turn drift depth overlap feet_down passages "
                "speed_error wrong_sweeps");
    Standard standard = {.rigid = read_flag(reader, node_get(node, "rigid"), false)};
    standard.drift = read_limit(reader, node, "drift", USUAL_DRIFT);
    standard.depth = read_limit(reader, node, "depth", USUAL_DEPTH);
    standard.overlap = read_limit(reader, node, "overlap", INFINITY);
    standard.speed_error = read_limit(reader, node, "speed_error", USUAL_SPEED_ERROR);
    standard.wrong_sweeps = read_limit(reader, node, "wrong_sweeps", 0);
    standard.feet_down = read_whole(reader, node_get(node, "feet_down"), 0, rig->foot_count, 0);
    read_changes(reader, node_get(node, "changes"), rig, &standard);
    read_passages(reader, node, &standard);
    return standard;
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

static void read_answers(Reader *reader, const Node *map, SoundStandard *standard) {
    const Film *film = reader->film;
    Names lines = {0}, measures = {0};
    for (int i = 0; i < film->audio.line_count; i++)
        names_add(&lines, reader->arena, film->audio.lines[i].name);
    for (int i = 0; i < film->measures.measure_count; i++)
        names_add(&measures, reader->arena, film->measures.measures[i].name);
    standard->answer_count = read_map(reader, map);
    Answer *answers = ARENA_NEW(reader->arena, Answer, standard->answer_count);
    for (int i = 0; i < standard->answer_count; i++) {
        const Node *member = map->items[i];
        answers[i].line = find_reference(reader, member->key_origin, member->key, &lines, "line");
        answers[i].measure = read_reference(reader, member, &measures, "measure");
    }
    standard->answers = answers;
}

static SoundStandard read_sound(Reader *reader, const Node *node) {
    read_fields(reader, node, "calls soft_under room_under true_peak onsets knocks answers");
    SoundStandard standard = {.calls = read_bracket(reader, node_get(node, "calls"))};
    standard.soft_under = read_bracket(reader, node_get(node, "soft_under"));
    standard.room_under = read_decibels(reader, node_get(node, "room_under"), -INFINITY);
    standard.true_peak = read_decibels(reader, node_get(node, "true_peak"), INFINITY);
    standard.onsets = read_limit(reader, node, "onsets", INFINITY);
    standard.knocks = read_limit(reader, node, "knocks", INFINITY);
    read_answers(reader, node_get(node, "answers"), &standard);
    return standard;
}

static Statements read_statements(Reader *reader, const Node *list) {
    int count = read_list(reader, list);
    const char **items = ARENA_NEW(reader->arena, const char *, count);
    for (int i = 0; i < count; i++)
        items[i] = read_text(reader, list->items[i], "");
    return (Statements){items, count};
}

void load_standards(Reader *reader, const Node *node, const Names *actors) {
    Film *film = reader->film;
    read_fields(reader, node, "actors sound by_eye unknown");
    const Node *map = node_get(node, "actors");
    for (int i = 0, count = read_map(reader, map); i < count; i++)
        find_reference(reader, map->items[i]->key_origin, map->items[i]->key, actors, "actor");
    Standard *standards = ARENA_NEW(reader->arena, Standard, film->actor_count);
    for (int i = 0; i < film->actor_count; i++)
        if (!rig_is_unknown(film->actors[i].rig))
            standards[i] =
                read_standard(reader, node_get(map, film->actors[i].name), film->actors[i].rig);
    film->proof.standards = standards;
    film->proof.sound = read_sound(reader, node_get(node, "sound"));
    film->proof.by_eye = read_statements(reader, node_get(node, "by_eye"));
    film->proof.unknown = read_statements(reader, node_get(node, "unknown"));
}
