#include "support/unit.h"

#include "core/base/memory.h"
#include "sound/mix/soundtrack.h"
#include "support/acoustics.h"
#include "support/project.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LENGTH = 3 * SAMPLE_RATE, VALUES = LENGTH * CHANNEL_COUNT };

// A block, whose underside is at its actor's y. The camera looks along -Z, so +X is on its right,
// until it crosses to the other side at 2 s.
#define STAGE                                                                                      \
    "dowel: 1\nfps: 24\nsize: [640, 360]\nduration: 3\n"                                           \
    "rigs:\n"                                                                                      \
    "  block:\n"                                                                                   \
    "    joints: {root: {}}\n"                                                                     \
    "    points: {sole: {joint: root}}\n"                                                          \
    "    parts: {body: {joint: root, at: [0, 0.03, 0], size: [0.04, 0.03, 0.03]}}\n"               \
    "    feet: {only: {part: body, point: sole}}\n"                                                \
    "shots:\n"                                                                                     \
    "  - {name: front, from: 0, camera: {at: [0, 0.5, 3], target: [0, 0.5, 0], fov: 35}}\n"        \
    "  - {name: back, from: 2, camera: {at: [0, 0.5, -3], target: [0, 0.5, 0], fov: 35}}\n"
#define STANDING "actors: {toy: {rig: block, at: [1, 0, 0]}}\n"
// Falls at 1 m/s, and meets y = 0 between frames: at 0.51 s and at 2.51 s.
#define HOPPING                                                                                    \
    "actors: {toy: {rig: block, at: [1, 0, 0], keys: {y: [[0, 0.51, linear], [0.51, 0, linear],\n" \
    "  [1, 0, linear], [2, 0.51, linear], [2.51, 0]]}}}\n"
#define TALK                                                                                       \
    "lines:\n"                                                                                     \
    "  first: {time: 0.25, text: Over here, speaker: toy, manner: call}\n"                         \
    "  second: {time: 2.125, text: Hush, speaker: toy, manner: soft}\n"

static float *mix(const char *text, Stems stems) {
    Project *project = project_from_text(text);
    Error error;
    Soundtrack *soundtrack = soundtrack_create(&project->film, &error);
    assert_non_null(soundtrack);
    float *samples = memory_alloc(VALUES, sizeof *samples);
    memset(samples, 0x7f, VALUES * sizeof *samples);
    soundtrack_read(soundtrack, stems, 0, LENGTH, samples);
    soundtrack_destroy(soundtrack);
    project_destroy(project);
    return samples;
}

static const float *at(const float *samples, double time) {
    return samples + lround(time * SAMPLE_RATE) * CHANNEL_COUNT;
}

// The first sample from `time` on that is not silent.
static int onset(const float *samples, double time) {
    const float *sample = at(samples, time);
    while (sample < samples + VALUES && *sample == 0)
        sample++;
    return (int)(sample - samples) / CHANNEL_COUNT;
}

// How much louder the right channel is than the left, in dB.
static double lean(const float *samples, double time) {
    return acoustics_level(at(samples, time) + 1, SAMPLE_RATE / 10, CHANNEL_COUNT) -
           acoustics_level(at(samples, time), SAMPLE_RATE / 10, CHANNEL_COUNT);
}

static void a_film_without_sound_is_silent(void **state) {
    (void)state;
    float *samples = mix(STAGE STANDING, STEM_ALL);
    assert_int_equal(onset(samples, 0), LENGTH);
    free(samples);
}

static void a_line_starts_on_its_sample(void **state) {
    (void)state;
    float *samples = mix(STAGE STANDING TALK, STEM_ALL);
    assert_int_equal(onset(samples, 0), 12000);
    assert_int_equal(onset(samples, 2), 102000);
    free(samples);
}

static void a_knock_starts_when_the_foot_lands(void **state) {
    (void)state;
    float *samples = mix(STAGE HOPPING, STEM_ALL);
    assert_near(onset(samples, 0), 0.51 * SAMPLE_RATE, 1);
    assert_near(onset(samples, 1), 2.51 * SAMPLE_RATE, 1);
    assert_true(samples[onset(samples, 0) * CHANNEL_COUNT] > 0.05);
    free(samples);
}

static void sounds_come_from_their_side_of_the_picture(void **state) {
    (void)state;
    float *voice = mix(STAGE HOPPING TALK, STEM_VOICE),
          *foley = mix(STAGE HOPPING TALK, STEM_FOLEY);
    assert_true(lean(voice, 0.3) > 2 && lean(foley, 0.5) > 2);
    assert_true(lean(voice, 2.2) < -2 && lean(foley, 2.5) < -2);
    free(voice);
    free(foley);
    float *nowhere = mix(STAGE STANDING "lines: {aside: {time: 0, text: Hello}}", STEM_ALL);
    assert_near(lean(nowhere, 0.1), 0, 0);
    free(nowhere);
}

static void a_call_keeps_its_level_in_the_mix(void **state) {
    (void)state;
    float *samples = mix(STAGE STANDING TALK, STEM_ALL);
    const float *first = at(samples, 0.25), *end = at(samples, 2);
    while (end[-1] == 0)
        end--;
    assert_near(acoustics_level(first, (int)(end - first), 1), -15, 1);
    free(samples);
}

static void the_stems_add_up_to_the_mix(void **state) {
    (void)state;
    float *voice = mix(STAGE HOPPING TALK, STEM_VOICE),
          *foley = mix(STAGE HOPPING TALK, STEM_FOLEY);
    float *all = mix(STAGE HOPPING TALK, STEM_ALL);
    assert_true(onset(voice, 0) < onset(foley, 0));
    for (int i = 0; i < VALUES; i++)
        if (fabsf(all[i]) < 0.75)
            assert_near(all[i], voice[i] + foley[i], 1e-6);
    free(voice);
    free(foley);
    free(all);
}

static void any_stretch_is_that_slice_of_the_whole(void **state) {
    (void)state;
    float *whole = mix(STAGE HOPPING TALK, STEM_ALL), *slice = memory_alloc(VALUES, sizeof *slice);
    Project *project = project_from_text(STAGE HOPPING TALK);
    Error error;
    Soundtrack *soundtrack = soundtrack_create(&project->film, &error);
    Dice dice = {.seed = 3};
    for (int round = 0; round < 40; round++) {
        int count = 1 + dice_below(&dice, round % 2 ? 30000 : 50);
        int first = dice_below(&dice, LENGTH - count);
        soundtrack_read(soundtrack, STEM_ALL, first, count, slice);
        assert_memory_equal(slice, whole + first * CHANNEL_COUNT,
                            count * sizeof *slice * CHANNEL_COUNT);
    }
    soundtrack_destroy(soundtrack);
    project_destroy(project);
    free(whole);
    free(slice);
}

static void a_kept_mix_reads_back_the_same_in_and_across_the_end_of_what_was_kept(void **state) {
    (void)state;
    float *whole = mix(STAGE HOPPING TALK, STEM_ALL), *voice = mix(STAGE HOPPING TALK, STEM_VOICE);
    float *samples = memory_alloc(VALUES, sizeof *samples);
    Project *project = project_from_text(STAGE HOPPING TALK);
    Error error;
    Soundtrack *soundtrack = soundtrack_create(&project->film, &error);
    soundtrack_keep_mix(soundtrack);
    soundtrack_read(soundtrack, STEM_ALL, 0, SAMPLE_RATE / 2, samples);
    enum { FIRST = 777, COUNT = LENGTH - FIRST };
    soundtrack_read(soundtrack, STEM_ALL, FIRST, COUNT, samples);
    assert_memory_equal(samples, whole + (size_t)FIRST * CHANNEL_COUNT,
                        sizeof *samples * COUNT * CHANNEL_COUNT);
    soundtrack_read(soundtrack, STEM_VOICE, 0, LENGTH, samples);
    assert_memory_equal(samples, voice, VALUES * sizeof *samples);
    soundtrack_destroy(soundtrack);
    project_destroy(project);
    free(samples);
    free(voice);
    free(whole);
}

static void a_crowd_does_not_clip(void **state) {
    (void)state;
    char text[4096] = STAGE HOPPING "lines:\n";
    for (int i = 0; i < 12; i++)
        snprintf(text + strlen(text), sizeof text - strlen(text),
                 "  shout%d: {time: 0.4, text: Hey, speaker: toy, manner: call}\n", i);
    float *samples = mix(text, STEM_ALL);
    assert_near(acoustics_peak(samples, VALUES), 0.87, 0.021); // -1 dBFS is 0.891
    free(samples);
}

static void a_line_that_cannot_be_spoken_is_an_error_at_its_place(void **state) {
    (void)state;
    Project *project = project_from_text("lines: {odd: {time: 0, text: 犬}}\n" STAGE STANDING);
    Error error;
    assert_null(soundtrack_create(&project->film, &error));
    assert_non_null(strstr(error.message, ":1:30: cannot speak \"犬\""));
    project_destroy(project);
}

static void frames_fall_on_the_nearest_sample_without_drift(void **state) {
    (void)state;
    Film film = {.rate = {30000, 1001}}; // 1601.6 samples a frame
    assert_int_equal(soundtrack_sample(&film, 1), 1602);
    assert_int_equal(soundtrack_sample(&film, 2), 3203);
    assert_int_equal(soundtrack_sample(&film, -1), -1602);
    assert_int_equal(soundtrack_sample(&film, 10000000), 16016000000);
    film.rate = (FrameRate){2147483647, 2147483646};
    assert_int_equal(soundtrack_sample(&film, 86400), 86400LL * SAMPLE_RATE - 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_film_without_sound_is_silent),
        cmocka_unit_test(a_line_starts_on_its_sample),
        cmocka_unit_test(a_knock_starts_when_the_foot_lands),
        cmocka_unit_test(sounds_come_from_their_side_of_the_picture),
        cmocka_unit_test(a_call_keeps_its_level_in_the_mix),
        cmocka_unit_test(the_stems_add_up_to_the_mix),
        cmocka_unit_test(any_stretch_is_that_slice_of_the_whole),
        cmocka_unit_test(a_kept_mix_reads_back_the_same_in_and_across_the_end_of_what_was_kept),
        cmocka_unit_test(a_crowd_does_not_clip),
        cmocka_unit_test(a_line_that_cannot_be_spoken_is_an_error_at_its_place),
        cmocka_unit_test(frames_fall_on_the_nearest_sample_without_drift),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
