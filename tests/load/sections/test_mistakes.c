// Each mistake is reported at its place, with its cause.
#include "support/unit.h"

#include "core/base/memory.h"
#include "support/project.h"

#include <stdlib.h>
#include <string.h>

#define HEAD "dowel: 1\nduration: 2\n"
#define RIG                                                                                        \
    HEAD "rigs: {r: {joints: {hip: {}}, points: {tip: {}}, parts: {leg: {size: [1, 1, 1]}}}}\n"
#define ACTOR RIG "actors: {r: {}}\n"

// In each text, ^ stands just before the place that the finding must point at.
typedef struct {
    const char *text, *message;
} Case;

static const Case MISTAKES[] = {
    {"^", "the file is empty"},
    {"^# only a comment\n", "the file is empty"},
    {"^---\n", "the file is empty"},
    {"novelty: 1\ndowel: ^1.5", "in format 1.5"},
    {"^title: x", "add `dowel: 1`"},
    {"dowel: ^2", "in format 2"},
    {HEAD "^durration: 3", "unknown key 'durration'; did you mean 'duration'?"},
    {HEAD "^duration: 3", "given twice; first on line 2"},
    {HEAD "set: {a: [1, 2^}", "bad YAML"},
    {HEAD "title: caf^\xff", "not UTF-8"},
    {HEAD "set: ^*nowhere", "no anchor"},
    {HEAD "fps: ^fast", "'fps' must be a number"},
    {"dowel: 1\nduration: ^0.001", "at least one frame"},
    {HEAD "size: ^[640]", "[width, height], not a list of 1"},
    {HEAD "set: {^a: {}}", "'a' needs 'size'"},
    {HEAD "set: {^a.b: {size: [1, 1, 1]}}", "a name has no dot"},
    {HEAD "set: {a: {size: [1, ^0, 1]}}", "more than 0"},
    {HEAD "set: {a: {size: [1, ^.nan, 1]}}", "a number, not '.nan'"},
    {HEAD "set: {a: {size: [1, 1, 1], shape: [^3, 1]}}", "from 0.05 to 2"},
    {HEAD "set: {a: {size: [1, 1, 1], ^joint: x}}", "unknown key 'joint'"},
    {HEAD "materials: {pine: {}}\nset: {a: {size: [1, 1, 1], material: ^pnie}}",
     "did you mean 'pine'?"},
    {HEAD "materials:\n  a:\n    color:^ #ff0000", "in quotes"},
    {HEAD "rigs: {r: {joints: {^a: {parent: b}, b: {parent: a}}}}", "its own ancestor"},
    {HEAD "rigs: {r: {extends: ^r}}", "cycle"},
    {HEAD "rigs: {a: {extends: b}, b: {extends: ^a}}", "a cycle: 'b' extends itself"},
    {HEAD "rigs: {a: {extends: ^b}}", "unknown rig 'b'"},
    {HEAD "rigs: {r: {joints: {a: {parent: ^b}}}}", "unknown joint 'b'"},
    {HEAD "rigs: {r: {joints: {a_*: {}, ^a_left: {}}}}", "'a_left' is given twice"},
    {HEAD "rigs: {r: {poses: {a: {b: 1}, b: {mirror: ^a}}}}", "a cycle: 'a' is made of itself"},
    {HEAD "rigs: {r: {proportions: {height: ^0}}}", "'height' must be from 0.1 to 10"},
    {HEAD "rigs: {r: {proportions: {root: ^0}}}", "'root' must be from 0.1 to 10"},
    {HEAD "size: [^0, 360]", "from 1 to 8192"},
    {HEAD "set: {a: {size: [^1e-400, 1, 1]}}", "more than 0"},
    {RIG "actors: {r: {scale: ^-0.0}}", "'scale' must be more than 0"},
    {HEAD "rigs: {r: {controls: {^yaw: {}}}}", "already the name of a channel"},
    {HEAD "rigs: {r: {poses: {a: {^a: 1}}}}", "made of itself"},
    {RIG "actors: {^set: {rig: r}}", "no actor can be called 'set'"},
    {RIG "actors: {r: {poses: [[0, ^sit]]}}", "unknown channel 'sit'"},
    {HEAD "rigs: {r: {waves: {w: {joints: [^tail], axis: yaw, degrees: 1}}}}",
     "unknown joint 'tail'"},
    {ACTOR "proof: {actors: {r: {changes: {^hip.x: 1}}}}", "a joint's angle"},
    {ACTOR "proof: {actors: {r: {passages: {^p: {from: 1, to: 1}}}}}", "has no frames"},
    {RIG "actors: {a: {rig: ^q}}", "unknown rig 'q'"},
    {RIG "actors: {r: {keys: {^hip.pich: 1}}}", "did you mean 'hip.pitch'?"},
    {RIG "actors: {r: {keys: {x: [[1, 0], ^[0.5, 1]]}}}", "out of order"},
    {RIG "actors: {r: {keys: {x: [[1, 0], ^[24f, 1]]}}}", "at one time"},
    {RIG "actors: {r: {keys: {x: [[1, 0, ^liner]]}}}", "did you mean 'linear'?"},
    {RIG "actors: {r: {keys: {x: [^1, 2]}}}", "a key is [time, value]"},
    {HEAD "shots: [^{from: 1}]", "must be from 0"},
    {HEAD "shots: [{from: 0}, ^{from: 0.01}]", "both start on frame 0"},
    {HEAD "shots: [^{camera: {at: [1, 1, 1], target: [1, 1, 1]}}]", "at its own target"},
    {HEAD "shots: [^{camera: {at: [[0, [-1, 0, 0]], [1, [1, 0, 0]]], target: [0, 0, 0]}}]",
     "at its own target at 0.5 s"},
    {HEAD "score: {beats: {^12f: {time: 1}}}", "reads as a time"},
    {HEAD "score: {beats: {a: {time: 1, ^signal: x}}}", "unknown key 'signal'"},
    {ACTOR "signals: {s: {top: ^r.lge}}", "did you mean 'r.leg'?"},
    {ACTOR "measures: {^a: {signal: {top: r}}}", "exactly one of these"},
    {ACTOR "measures: {a: {signal: {centroid: r}, ^rises: 1}}", "give the signal an `axis`"},
    {ACTOR "measures: {a: {signal: ^{place: r.tip}, moves: 1}}", "measured on the picture"},
    {ACTOR "measures: {^a: {signal: {top: r}, moves: 1, after: a}}", "comes after itself"},
    {ACTOR "signals: {s: {top: r}}\ninvariants: {i: {signal: s, at_most: 1, from: ^x}}",
     "unknown measure 'x'"},
};

static const Case WARNINGS[] = {
    {RIG "actors: {r: {keys: {x: [[0, 0], ^[2, 1]]}}}", "beyond the last frame (47f"},
    {HEAD "shots: [{from: 0}, ^{from: 2}]", "beyond the last frame"},
    {HEAD "score: {beats: {a: {time: ^3}}}", "beyond the last frame"},
};

static void check_case(const Case *example, Severity severity) {
    char *text = strdup(example->text), *caret = strchr(text, '^');
    Origin place = {.line = 1, .column = 1};
    for (const char *at = text; at < caret; at++)
        place = *at == '\n' ? (Origin){NULL, place.line + 1, 1}
                            : (Origin){NULL, place.line, place.column + 1};
    memmove(caret, caret + 1, strlen(caret));
    Report report = {0};
    Project *project = project_try_text(text, &report);
    const Finding *first = &report.findings[0];
    if (!report.count || first->severity != severity || !strstr(first->message, example->message) ||
        first->origin.line != place.line || first->origin.column != place.column)
        fail_msg("%s\ngave %d:%d: %s", example->text, first->origin.line, first->origin.column,
                 report.count ? first->message : "nothing");
    assert_true((project == NULL) == (severity == SEVERITY_ERROR));
    project_destroy(project);
    report_release(&report);
    free(text);
}

static void mistakes_name_their_place_and_cause(void **state) {
    (void)state;
    for (int i = 0; i < COUNT_OF(MISTAKES); i++)
        check_case(&MISTAKES[i], SEVERITY_ERROR);
}

static void no_spelling_of_nan_or_infinity_is_a_number(void **state) {
    (void)state;
    static const char *const SPELLINGS[] = {
        ".nan",      ".NaN",  "nan",    "-NAN",   "nan(1)",   ".inf", "-.Inf", "inf",
        "+Infinity", "1e999", "-1e999", "1e999f", "0x1p9999", "1/0",  "0/0",   "\"inf\""};
    static const struct {
        const char *before, *after, *message;
    } PLACES[] = {
        {HEAD "fps: ", "", "must be a number"},
        {"dowel: 1\nduration: ", "", "must be a time"},
        {HEAD "set: {a: {size: [1, 1, ", "]}}", "a number"},
        {RIG "actors: {r: {scale: ", "}}", "a number"},
        {RIG "actors: {r: {keys: {x: [[", ", 0]]}}}", "a time"},
        {RIG "actors: {r: {keys: {x: [[0, ", "]]}}}", "a number"},
        {RIG "actors: {r: {keys: {x: [[0, 0, 0, ", "]]}}}", "a number"},
    };
    Arena *arena = arena_create();
    for (int i = 0; i < COUNT_OF(SPELLINGS); i++)
        for (int j = 0; j < COUNT_OF(PLACES); j++)
            check_case(&(Case){arena_format(arena, "%s^%s%s", PLACES[j].before, SPELLINGS[i],
                                            PLACES[j].after),
                               PLACES[j].message},
                       SEVERITY_ERROR);
    arena_destroy(arena);
}

static void what_is_never_shown_gets_a_warning(void **state) {
    (void)state;
    for (int i = 0; i < COUNT_OF(WARNINGS); i++)
        check_case(&WARNINGS[i], SEVERITY_WARNING);
}

static void a_key_on_the_last_frame_gets_none(void **state) {
    (void)state;
    Report report = {0};
    project_destroy(project_try_text(RIG "actors: {r: {keys: {x: [[0, 0], [47f, 1]]}}}", &report));
    assert_int_equal(report.count, 0);
}

static void all_mistakes_are_reported_at_once(void **state) {
    (void)state;
    Report report = {0};
    assert_null(project_try_text(RIG "fps: x\nset: {a: {}}\nactors: {r: {scale: 0}}", &report));
    assert_int_equal(report.error_count, 3);
    report_release(&report);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mistakes_name_their_place_and_cause),
        cmocka_unit_test(no_spelling_of_nan_or_infinity_is_a_number),
        cmocka_unit_test(what_is_never_shown_gets_a_warning),
        cmocka_unit_test(a_key_on_the_last_frame_gets_none),
        cmocka_unit_test(all_mistakes_are_reported_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
