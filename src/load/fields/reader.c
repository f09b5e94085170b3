#include "load/fields/reader.h"

#include "core/base/limits.h"
#include "core/base/names.h"
#include "core/math/exact.h"
#include "load/source/source.h"

#include <stdlib.h>
#include <string.h>

enum { NAMES_WORTH_COMPARING = 200000 };

bool reader_spend(Reader *reader, Quota quota, int64_t amount, Origin origin) {
    return budget_spend(&reader->budget, quota, amount, origin, reader->report);
}

bool reader_suggests(const Reader *reader) {
    return report_keeps(reader->report, SEVERITY_ERROR) && reader->compared < NAMES_WORTH_COMPARING;
}

// What a node is, to finish "expected ..., not ...".
static const char *describe(Reader *reader, const Node *node) {
    if (node->kind != NODE_SCALAR)
        return node->kind == NODE_MAP ? "a map"
                                      : arena_format(reader->arena, "a list of %d", node->count);
    return node_is_blank(node) ? "a blank" : arena_format(reader->arena, "'%.60s'", node->text);
}

static void report_expected(Reader *reader, const Node *node, const char *expected) {
    if (node->stands_in)
        return;
    const char *slip = slip_in_value(reader->arena, node);
    const char *advice =
        slip ? arena_format(reader->arena, ": %s", slip) : suggest_value(reader->arena, node);
    if (node->key)
        report_error(reader->report, node->origin, "'%s' must be %s, not %s%s", node->key, expected,
                     describe(reader, node), advice);
    else
        report_error(reader->report, node->origin, "expected %s, not %s%s", expected,
                     describe(reader, node), advice);
}

static int read_collection(Reader *reader, const Node *node, NodeKind kind) {
    if (!node || node_is_blank(node))
        return 0;
    if (node->kind == kind)
        return node->count;
    report_expected(reader, node, kind == NODE_MAP ? "a map, `name: value`" : "a list, `[a, b]`");
    unread_add_node(&reader->unread, reader->arena, node);
    return 0;
}

int read_map(Reader *reader, const Node *node) {
    return read_collection(reader, node, NODE_MAP);
}

int read_list(Reader *reader, const Node *node) {
    return read_collection(reader, node, NODE_LIST);
}

// Such as `parent: null` beside a joint called null, which would be read as no parent.
static void refuse_blanks_for(Reader *reader, const Node *map, const char *name) {
    for (int i = 0; node_get(map, name) && i < map->count; i++) {
        for (int j = 0; j < map->items[i]->count; j++) {
            const Node *field = map->items[i]->items[j];
            if (node_is_blank(field) && !strcmp(field->text, name))
                report_expected(reader, field, "a name");
        }
    }
}

int read_named(Reader *reader, const Node *node) {
    int count = read_map(reader, node);
    for (int i = 0; i < count; i++) {
        const Node *member = node->items[i];
        const char *banned = strpbrk(member->key, ".*");
        if (!member->key[0])
            report_error(reader->report, member->key_origin, "a name cannot be empty");
        else if (banned)
            report_error(reader->report, member->key_origin, "a name has no %s: '%s'",
                         *banned == '.' ? "dot" : "star", member->key);
    }
    refuse_blanks_for(reader, node, "null");
    refuse_blanks_for(reader, node, "~");
    return count;
}

void read_unknown_key(Reader *reader, Node *map, int index, const char *known) {
    const Node *member = map->items[index];
    Suggestion guess = suggest_key(reader->arena, known, member->key);
    const char *slip = lookalike_in(reader->arena, member->key, LOOKALIKE_ANY);
    report_error(reader->report, member->key_origin, "unknown key '%s'; %s", member->key,
                 slip ? slip : guess.advice);
    bool vacant = guess.meant && !node_get(map, guess.meant);
    if (!vacant || !guess.same_value)
        unread_add_node(&reader->unread, reader->arena, member);
    if (!vacant)
        return;
    Node *mended = guess.same_value ? node_copy(reader->arena, member)
                                    : node_create(reader->arena, NODE_SCALAR, member->origin);
    mended->key = guess.meant;
    mended->stands_in = !guess.same_value;
    node_replace(reader->arena, map, index, mended);
}

const Node *read_required(Reader *reader, const Node *map, const char *key) {
    const Node *member = node_get(map, key);
    if (member || !map || (map->kind != NODE_MAP && !node_is_blank(map)))
        return member;
    if (map->key && unread_may_define(&reader->unread, reader->arena, map->key) &&
        unread_may_define(&reader->unread, reader->arena, key))
        return NULL;
    if (map->key)
        report_error(reader->report, map->key_origin, "'%s' needs '%s'", map->key, key);
    else
        report_error(reader->report, map->origin, "'%s' is missing", key);
    return NULL;
}

int read_one_of(Reader *reader, const Node *map, const char *keys, const Node **member) {
    int chosen = -1, found = 0;
    for (int i = 0, count = read_map(reader, map); i < count; i++) {
        int index = words_index(keys, map->items[i]->key);
        if (index >= 0) {
            chosen = index;
            *member = map->items[i];
            found++;
        }
    }
    if (found == 1)
        return chosen;
    if (map->kind == NODE_MAP || node_is_blank(map)) // or else that is the mistake
        report_error(reader->report, map->key_origin, "exactly one of these is needed here: %s",
                     keys);
    return -1;
}

const char *read_text(Reader *reader, const Node *node, const char *fallback) {
    if (!node)
        return fallback;
    time_log_add_other(reader->times, node);
    if (node->kind == NODE_SCALAR && !node_is_blank(node))
        return node->text;
    report_expected(reader, node, "text");
    return fallback;
}

const char *read_name(Reader *reader, const Node *node, const char *fallback) {
    if (!node || node->quoted || !lookalike_in_name(reader->arena, node->text))
        return read_text(reader, node, fallback);
    report_expected(reader, node, "a name");
    return fallback;
}

bool read_flag(Reader *reader, const Node *node, bool fallback) {
    if (!node)
        return fallback;
    int index = words_index("false true no yes off on False True FALSE TRUE", node->text);
    if (index >= 0)
        return index % 2;
    report_expected(reader, node, "true or false");
    return fallback;
}

int read_choice(Reader *reader, const Node *node, const char *words, int fallback) {
    const char *word = read_name(reader, node, NULL);
    if (!word)
        return fallback;
    int index = words_index(words, word);
    if (index >= 0)
        return index;
    const char *meant = suggest_word(reader->arena, words, word);
    report_error(reader->report, node->origin, "'%s' is not one of: %s%s", word, words,
                 meant ? arena_format(reader->arena, "; did you mean '%s'?", meant) : "");
    return fallback;
}

int find_reference(Reader *reader, Origin origin, const char *name, const Names *names,
                   const char *what) {
    int index = names_find(names, name);
    if (index >= 0) {
        names_intern(&reader->referenced, reader->arena,
                     arena_format(reader->arena, "%s %s", what, name));
    } else if (!unread_may_define(&reader->unread, reader->arena, name)) {
        const char *advice =
            reader_suggests(reader) ? lookalike_in_name(reader->arena, name) : "check its spelling";
        report_error(reader->report, origin, "unknown %s '%s'; %s", what, name,
                     advice ? advice
                            : suggest_name(reader->arena, reader->root, names, name, what));
        reader->compared += names->count;
    }
    return index;
}

int read_reference(Reader *reader, const Node *node, const Names *names, const char *what) {
    const char *name = node && node_names(node, names) ? node->text : read_text(reader, node, NULL);
    return name ? find_reference(reader, node->origin, name, names, what) : -1;
}

bool number_parse(const char *text, double *value) {
    const char *end = numeral_read(text, value);
    return end && !*end && isfinite(*value);
}

double read_between(Reader *reader, const Node *node, double low, double high, double fallback) {
    if (!node)
        return fallback;
    double value;
    time_log_add_other(reader->times, node);
    if (!number_parse(node->text, &value))
        report_expected(reader, node, "a number");
    else if (value < low || value > high)
        report_expected(reader, node, arena_format(reader->arena, "from %.7g to %.7g", low, high));
    else
        return value;
    return fallback;
}

double read_number(Reader *reader, const Node *node, double fallback) {
    return read_between(reader, node, -LIMIT_MAGNITUDE, LIMIT_MAGNITUDE, fallback);
}

double read_positive(Reader *reader, const Node *node, double fallback) {
    double value;
    if (!node || !number_parse(node->text, &value) || value > 0)
        return read_between(reader, node, 1.0 / LIMIT_MAGNITUDE, LIMIT_MAGNITUDE, fallback);
    report_expected(reader, node, "more than 0");
    return fallback;
}

int read_whole(Reader *reader, const Node *node, int low, int high, int fallback) {
    double value = read_between(reader, node, low, high, fallback);
    if (!node || value == floor(value))
        return (int)value;
    report_expected(reader, node, "a whole number");
    return fallback;
}

bool read_time_text(Reader *reader, const Node *node, TimeText *time) {
    const Names *moments = &reader->film->clock.moment_names;
    TimeFault fault;
    if (time_parse(reader->arena, reader->film, node->text, time, &fault))
        return true;
    if (fault.cause)
        report_error(reader->report, node->origin, "'%s' is not a time: %s", node->text,
                     fault.cause);
    else if (!fault.unknown || node_is_blank(node) || slip_in_value(reader->arena, node))
        report_expected(reader, node, "a time, such as 1.5 or 36f");
    else if (moments->count)
        find_reference(reader, node->origin, fault.unknown, moments, "moment");
    else if (!unread_may_define(&reader->unread, reader->arena, "moments"))
        report_expected(reader, node, "a time, such as 1.5 or 36f, or one of the film's `moments`");
    return false;
}

double read_time_as(Reader *reader, const Node *node, TimeRole role, double fallback) {
    TimeText time;
    if (!node || !read_time_text(reader, node, &time))
        return fallback;
    double seconds = time_seconds(reader->film, time);
    time_log_add(reader->times, node, role, time, seconds);
    return isnan(seconds) ? fallback : seconds; // its moment's mistake has been reported
}

double read_time(Reader *reader, const Node *node, double fallback) {
    return read_time_as(reader, node, ROLE_PLAIN, fallback);
}

double read_length(Reader *reader, const Node *node, double fallback) {
    if (!node)
        return fallback;
    double seconds;
    time_log_add_other(reader->times, node);
    if (length_parse(node->text, reader->film->rate, &seconds) && fabs(seconds) <= LIMIT_MAGNITUDE)
        return seconds;
    bool is_instant =
        time_parse(reader->arena, reader->film, node->text, &(TimeText){0}, &(TimeFault){0});
    report_expected(reader, node,
                    is_instant ? "a length of time, such as 1.5 or 36f"
                               : "a time, such as 1.5 or 36f");
    return fallback;
}

double read_duration(Reader *reader, const Node *node, double fallback) {
    double seconds = read_length(reader, node, fallback);
    if (node && seconds < 0)
        report_error(reader->report, node->origin, "'%s' cannot be negative", node->key);
    return seconds;
}

bool read_tuple(Reader *reader, const Node *node, int count, const char *form) {
    if (!node)
        return false;
    if (node->kind == NODE_LIST && node->count == count)
        return true;
    report_expected(reader, node, form);
    return false;
}

Vec3 read_vec3(Reader *reader, const Node *node, Vec3 fallback) {
    if (!read_tuple(reader, node, 3, "a list of three numbers"))
        return fallback;
    Vec3 value;
    value.x = read_number(reader, node->items[0], fallback.x);
    value.y = read_number(reader, node->items[1], fallback.y);
    value.z = read_number(reader, node->items[2], fallback.z);
    return value;
}

static double linear_from_srgb(long byte) {
    double encoded = (double)byte / 255;
    return encoded <= 0.04045 ? encoded / 12.92 : exact_pow((encoded + 0.055) / 1.055, 2.4);
}

// 0xrrggbb from "#rrggbb" or "#rgb", or else -1.
static long parse_color(const char *text) {
    size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 3 && digits != 6) || text[1 + digits])
        return -1;
    long rgb = strtol(text + 1, NULL, 16);
    return digits == 6 ? rgb : 0x11 * ((rgb & 0xf00) << 8 | (rgb & 0xf0) << 4 | (rgb & 0xf));
}

Color read_color(Reader *reader, const Node *node, int fallback) {
    long rgb = node ? parse_color(node->text) : -1;
    if (node && rgb < 0)
        report_expected(reader, node,
                        node_is_blank(node)
                            ? "\"#rrggbb\" in quotes (without them, # starts a comment)"
                            : "\"#rrggbb\", such as \"#c03020\" for red");
    if (rgb < 0)
        rgb = fallback;
    return (Color){linear_from_srgb(rgb >> 16), linear_from_srgb(rgb >> 8 & 255),
                   linear_from_srgb(rgb & 255)};
}

void read_refuse(Reader *reader, const Node *node, const char *key, const char *reason) {
    const Node *value = node_get(node, key);
    if (value)
        report_error(reader->report, value->key_origin, "'%s' %s", key, reason);
}
