#include "support/unit.h"

#include "core/base/memory.h"
#include "film/pose/contact.h"
#include "sound/mix/soundtrack.h"
#include "support/acoustics.h"
#include "support/project.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SECOND = SAMPLE_RATE };

// A post with a flap, 1 m to the camera's right until the cut at 2 s puts it on the left.
#define STAGE                                                                                      \
    "dowel: 1\nfps: 25\nsize: [640, 360]\nduration: 4\n"                                           \
    "set: {rock: {at: [9, 0, 0], size: [1, 1, 1]}}\n"                                              \
    "rigs:\n"                                                                                      \
    "  gate:\n"                                                                                    \
    "    joints: {root: {}, hinge: {parent: root}}\n"                                              \
    "    parts: {flap: {joint: hinge, at: [0, 0.1, 0], size: [0.1, 0.1, 0.1], shape: [0.1, "       \
    "0.1]}}\n"                                                                                     \
    "    controls: {open: {hinge.yaw: 90}}\n"                                                      \
    "shots:\n"                                                                                     \
    "  - {name: front, from: 0, camera: {at: [0, 0.5, 3], target: [0, 0.5, 0], fov: 35}}\n"        \
    "  - {name: back, from: 2, camera: {at: [0, 0.5, -3], target: [0, 0.5, 0], fov: 35}}\n"
#define GATE(keys) STAGE "actors: {gate: {at: [1, 0, 0], keys: {" keys "}}}\n"
#define EVERYTHING                                                                                 \
    GATE("open: [[0, 0], [3, 1]], y: [[0, 0.5], [1, 0]]")                                          \
    "acoustics: {}\nlines: {hi: {time: 1.5, text: Hello}}\n"                                       \
    "sounds: {a: {kind: wind}, b: {kind: crickets}, c: {kind: hum, at: [1, 0, 0]},\n"              \
    "  d: {kind: creak, joint: gate.hinge}, e: {kind: rustle, parts: gate},\n"                     \
    "  f: {kind: clatter, parts: gate}}\n"

// The film's sound from 1 s before its scene until 1 s after, with the channels apart.
typedef struct {
    float channels[CHANNEL_COUNT][6 * SECOND];
} Heard;

static Heard *hear(const char *text, Stems stems) {
    Project *project = project_from_text(text);
    Error error;
    Soundtrack *soundtrack = soundtrack_create(&project->film, &error);
    Heard *heard = memory_alloc(1, sizeof *heard);
    float(*frames)[CHANNEL_COUNT] = memory_alloc(6 * SECOND, sizeof *frames);
    soundtrack_read(soundtrack, stems, -SECOND, 6 * SECOND, frames[0]);
    for (int i = 0; i < 6 * SECOND; i++)
        for (int channel = 0; channel < CHANNEL_COUNT; channel++)
            heard->channels[channel][i] = frames[i][channel];
    free(frames);
    soundtrack_destroy(soundtrack);
    project_destroy(project);
    return heard;
}

static const float *at(const Heard *heard, int channel, double time) {
    return heard->channels[channel] + lround((time + 1) * SECOND);
}

static double level_in(const Heard *heard, int channel, double from, double to) {
    return acoustics_level(at(heard, channel, from), (int)lround((to - from) * SECOND), 1);
}

static double level(const Heard *heard, double from, double to) {
    return 10 * log10((pow(10, level_in(heard, 0, from, to) / 10) +
                       pow(10, level_in(heard, 1, from, to) / 10)) /
                      2);
}

static double peak(const Heard *heard, double from, double to) {
    return acoustics_peak(at(heard, 0, from), (int)lround((to - from) * SECOND));
}

static void each_ambience_has_its_level_and_its_pitch(void **state) {
    (void)state;
    static const struct {
        const char *kind;
        double pitch, spread;
    } KINDS[] = {{"crickets", 4000, 0.12}, {"wind", 400, 0.6}, {"hum", 150, 0.04}};
    for (int i = 0; i < COUNT_OF(KINDS); i++) {
        char text[1024];
        snprintf(text, sizeof text, GATE("") "sounds: {it: {kind: %s, level: -40, pitch: %g}}",
                 KINDS[i].kind, KINDS[i].pitch);
        Heard *heard = hear(text, STEM_AMBIENCE);
        assert_near(level(heard, 0, 4), -40, 3);
        assert_near(acoustics_strongest(at(heard, 0, 1), SECOND / 4, 50, 5000) / KINDS[i].pitch, 1,
                    KINDS[i].spread);
        free(heard);
    }
}

static void a_hum_rises_with_the_channel_that_it_follows(void **state) {
    (void)state;
    Heard *heard =
        hear(GATE("open: [[1, 0, hold], [1.5, 0.25, hold], [3, 1]]") "sounds: {room: {kind: hum, "
                                                                     "follows: gate.open}}",
             STEM_ALL);
    Heard *full = hear(GATE("") "sounds: {room: {kind: hum}}", STEM_ALL);
    assert_near(peak(heard, 0, 1.4), 0, 0);
    assert_near(level(heard, 2, 2.9) - level(full, 2, 2.9), -12.04, 0.01);
    assert_near(level(heard, 3.1, 3.9) - level(full, 3.1, 3.9), 0, 0.01);
    free(heard);
    free(full);
}

// A low hum is smooth, so a seam between grains or a jump at a cut would stand out as a corner.
static void a_cut_moves_a_sound_without_a_click(void **state) {
    (void)state;
    Heard *heard = hear(
        GATE("") "sounds: {room: {kind: hum, pitch: 50, level: -20, at: [3, 0, 0]}}", STEM_ALL);
    assert_near(level_in(heard, 1, 1.5, 1.9) - level_in(heard, 0, 1.5, 1.9), 6, 0.1);
    assert_near(level_in(heard, 1, 2.1, 2.5) - level_in(heard, 0, 2.1, 2.5), -6, 0.1);
    for (const float *x = at(heard, 0, 0.01); x < at(heard, 0, 3.99); x++)
        assert_near(x[1] - 2 * x[0] + x[-1], 0, 5e-4);
    free(heard);
}

static void ambience_fades_under_the_cards(void **state) {
    (void)state;
#define HUMMING GATE("") "sounds: {room: {kind: hum}}\n"
    Heard *heard =
        hear(HUMMING "title: T\ncards: {title: {duration: 1}, end: {duration: 1}}", STEM_ALL);
    Heard *bare = hear(HUMMING, STEM_ALL);
    double full = level(heard, 0, 4);
    assert_true(level(heard, -1, -0.9) < full - 30 && level(heard, 4.9, 5) < full - 30);
    assert_near(level(heard, -0.55, -0.45), full - 6, 2.5);
    assert_near(level(heard, 4.45, 4.55), full - 6, 2.5);
    assert_memory_equal(at(heard, 0, 0), at(bare, 0, 0), 4 * SECOND * sizeof(float));
    assert_near(peak(bare, -1, 0) + peak(bare, 4, 5), 0, 0);
    free(heard);
    free(bare);
}

// A jolt starts with far more of the highest frequencies than the ringing after it has.
static double sharpness(const float *x) {
    return fabs(x[3] - 6.0 * x[2] + 15.0 * x[1] - 20.0 * x[0] + 15.0 * x[-1] - 6.0 * x[-2] + x[-3]);
}

static int jolts_in(const Heard *heard, double from, double to) {
    int count = 0;
    for (const float *x = at(heard, 0, from); x < at(heard, 0, to); x++) {
        if (sharpness(x) > 5e-6) {
            count++;
            x += 60;
        }
    }
    return count;
}

static void a_creak_sings_higher_as_its_hinge_turns_faster(void **state) {
    (void)state;
    Heard *heard = hear(
        GATE("hinge.yaw: [[0.5, 0, linear], [1.5, 30, linear], [2.5, -30]]") "sounds: {it: {kind: "
                                                                             "creak, joint: "
                                                                             "gate.hinge, level: "
                                                                             "-30}}",
        STEM_FOLEY);
    assert_near(peak(heard, 0, 0.49) + peak(heard, 2.7, 4), 0, 1e-6);
    // It slips four times in a degree.
    assert_near(jolts_in(heard, 0.5, 1.5), 120, 8);
    assert_near(jolts_in(heard, 1.5, 2.5), 240, 8);
    assert_near(level(heard, 1.5, 2.5), -30, 3);
    assert_true(level(heard, 0.5, 1.5) < level(heard, 1.5, 2.5) - 3);
    free(heard);
}

static void cloth_rustles_when_it_drops_and_not_when_it_is_carried(void **state) {
    (void)state;
    Heard *heard =
        hear(GATE("z: [[0, -0.5], [1, 0]], y: [[1.2, 0.5, linear], [1.8, 0.2, linear], "
                  "[3.8, 0]]") "sounds: {it: {kind: rustle, parts: gate.flap, level: -40}}",
             STEM_FOLEY);
    assert_near(peak(heard, 0, 1.15), 0, 0);
    assert_near(level(heard, 1.25, 1.75), -40, 2);
    assert_true(level(heard, 2, 3.5) < -55);
    free(heard);
}

static void a_part_of_a_clatter_lands_at_its_margin(void **state) {
    (void)state;
#define FALLING GATE("y: [[0, 1.04, linear], [1, 0.04]]")
    Project *project =
        project_from_text(FALLING "sounds: {it: {kind: clatter, parts: gate, within: 0.05}}");
    Touchdowns found = touchdowns_find(&project->film);
    assert_int_equal(found.count, 1);
    assert_int_equal(found.items[0].foot, -1);
    assert_near(found.items[0].time, 0.99, 1e-4);
    free(found.items);
    project_destroy(project);
    Heard *near =
        hear(FALLING "sounds: {it: {kind: clatter, parts: gate, within: 0.05}}", STEM_FOLEY);
    Heard *clear = hear(FALLING "sounds: {it: {kind: clatter, parts: gate}}", STEM_FOLEY);
    assert_true(peak(near, 0, 0.989) == 0 && peak(near, 0.989, 0.991) > 0.05);
    assert_near(peak(clear, 0, 4), 0, 0);
    free(near);
    free(clear);
}

// The flap slides at 2 m/s toward a ball of radius 1 at x = 9, and back.
static void a_clatter_knocks_against_another_part(void **state) {
    (void)state;
#define RAMMING(end)                                                                               \
    GATE("y: -0.1, x: [[0, 6, linear], [1, " end ", linear], [2, 6]]")                             \
    "sounds: {it: {kind: clatter, parts: gate, against: set.rock}}"
    Project *project = project_from_text(RAMMING("8"));
    Touchdowns found = touchdowns_find(&project->film);
    assert_int_equal(found.count, 1);
    assert_string_equal(project->film.pieces[found.items[0].ground].name, "set.rock");
    assert_near(found.items[0].time, 0.95, 1e-4);
    assert_near(found.items[0].speed, 2, 1e-2);
    Report report = {0};
    touchdowns_check(&project->film, &report);
    assert_int_equal(report.count, 0);
    free(found.items);
    project_destroy(project);
    Heard *heard = hear(RAMMING("8"), STEM_FOLEY);
    assert_true(peak(heard, 0, 0.949) == 0 && peak(heard, 0.949, 0.951) > 0.05);
    free(heard);
}

static void a_clatter_that_misses_is_warned_of(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {RAMMING("7.85"), "'it' never sounds: gate.flap comes nearest, at 1.00 s, and is 50.0 mm"},
        {GATE("y: [[0, 1], [2, 0.1]]") "sounds: {it: {kind: clatter, parts: gate, within: 0.03}}",
         "at 2.00 s, and is 70.0 mm short"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Project *project = project_from_text(CASES[i][0]);
        Report report = {0};
        touchdowns_check(&project->film, &report);
        assert_int_equal(report.warning_count, 1);
        if (!strstr(report.findings[0].message, CASES[i][1]))
            fail_msg("%s", report.findings[0].message);
        report_release(&report);
        project_destroy(project);
    }
}

static void a_reflection_comes_late_at_its_strength_and_dies_in_its_time(void **state) {
    (void)state;
#define KNOCKING                                                                                   \
    GATE("y: [[0, 0.5, linear], [0.5, 0]]") "sounds: {it: {kind: clatter, parts: gate}}\n"
    Heard *dry = hear(KNOCKING, STEM_FOLEY);
    Heard *wet = hear(KNOCKING "acoustics: {reflection: 0.1, size: 6.86, decay: 1.5}", STEM_FOLEY);
    for (int channel = 0; channel < CHANNEL_COUNT; channel++)
        for (int i = 0; i < COUNT_OF(wet->channels[0]); i++)
            wet->channels[channel][i] -= dry->channels[channel][i];
    assert_true(peak(wet, 0, 0.5199) == 0 && peak(wet, 0.5199, 0.522) > 0);
    assert_near(level(wet, 0, 2) - level(dry, 0, 2), -20, 3);
    assert_near(level(wet, 0.8, 1) - level(wet, 1.3, 1.5), 20, 3);
    free(dry);
    free(wet);
}

static void any_stretch_is_that_slice_of_the_whole(void **state) {
    (void)state;
    Heard *whole = hear(EVERYTHING, STEM_ALL);
    Project *project = project_from_text(EVERYTHING);
    Error error;
    Soundtrack *soundtrack = soundtrack_create(&project->film, &error);
    Dice dice = {.seed = 5};
    for (int round = 0; round < 12; round++) {
        float slice[2000][CHANNEL_COUNT];
        int first = dice_below(&dice, 4 * SECOND);
        soundtrack_read(soundtrack, STEM_ALL, first, COUNT_OF(slice), slice[0]);
        for (int i = 0; i < COUNT_OF(slice); i++)
            assert_near(slice[i][1], at(whole, 1, 0)[first + i], 0);
    }
    soundtrack_destroy(soundtrack);
    project_destroy(project);
    free(whole);
}

static void mistakes_are_named(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"{kind: cricket}", "did you mean 'crickets'"},
        {"{level: -40}", "kind"},
        {"{kind: creak}", "joint"},
        {"{kind: creak, joint: gate.hing}", "did you mean 'hinge'"},
        {"{kind: rustle, parts: set.rock}", "'set.rock' never moves"},
        {"{kind: clatter, parts: gate, level: -20}", "unknown key 'level'"},
        {"{kind: clatter, parts: gate, against: gate.flap}", "cannot knock against itself"},
        {"{kind: hum, follows: gate.opne}", "did you mean 'open'"},
        {"{kind: wind, level: 50}", "-6"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        char text[1024];
        snprintf(text, sizeof text, "sounds: {it: %s}\n" GATE(""), CASES[i][0]);
        assert_finding(text, SEVERITY_ERROR, 1, CASES[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_ambience_has_its_level_and_its_pitch),
        cmocka_unit_test(a_hum_rises_with_the_channel_that_it_follows),
        cmocka_unit_test(a_cut_moves_a_sound_without_a_click),
        cmocka_unit_test(ambience_fades_under_the_cards),
        cmocka_unit_test(a_creak_sings_higher_as_its_hinge_turns_faster),
        cmocka_unit_test(cloth_rustles_when_it_drops_and_not_when_it_is_carried),
        cmocka_unit_test(a_part_of_a_clatter_lands_at_its_margin),
        cmocka_unit_test(a_clatter_knocks_against_another_part),
        cmocka_unit_test(a_clatter_that_misses_is_warned_of),
        cmocka_unit_test(a_reflection_comes_late_at_its_strength_and_dies_in_its_time),
        cmocka_unit_test(any_stretch_is_that_slice_of_the_whole),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
