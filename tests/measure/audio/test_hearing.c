// The sound's checks, on samples made here, whose right figures are known.
#include "support/unit.h"

#include "core/base/memory.h"
#include "measure/proof/claims.h"
#include "support/project.h"

#include <stdlib.h>
#include <string.h>

enum { SECONDS = 4, LENGTH = SECONDS * SAMPLE_RATE };
enum { VOICE, FOLEY, ROOM, LAYERS };

static const char FILM[] =
    "dowel: 1\nduration: 4\nset: {block: {size: [1, 1, 1]}}\n"
    "lines:\n"
    "  loud: {time: 0.5, text: Here, manner: call}\n"
    "  quiet: {time: 2, text: Hush, manner: soft}\n"
    "proof:\n"
    "  sound: {calls: [-16, -14], soft_under: [12, 15], room_under: 15, true_peak: -1,\n"
    "          onsets: 0.01, knocks: 0.002}\n";
// In a line, alone, and in a cluster of which the last two share a knock.
static const Touchdown TOUCHDOWNS[] = {
    {.time = 0.75}, {.time = 1.5}, {.time = 3}, {.time = 3.003}, {.time = 3.0033}};

typedef struct {
    float layers[LAYERS][LENGTH];
    Arena *arena;
    Project *project;
    Proof proof;
} Bench;

// `level` is dBFS RMS. It fades over 2 ms at each end.
static void add_tone(float *layer, double from, double to, double hertz, double level) {
    for (long i = lround(from * SAMPLE_RATE); i < lround(to * SAMPLE_RATE); i++) {
        double time = (double)i / SAMPLE_RATE;
        double fade = smoothstep(fmin(time - from, to - time) / 0.002);
        layer[i] += (float)(fade * sqrt(2) * pow(10, level / 20) * sin(2 * PI * hertz * time));
    }
}

static void add_hiss(float *layer, double from, double to, double peak) {
    Dice dice = {.seed = 1};
    for (long i = lround(from * SAMPLE_RATE); i < lround(to * SAMPLE_RATE); i++)
        layer[i] += (float)dice_between(&dice, -peak, peak);
}

static void add_click(Bench *bench, double time, float peak) {
    bench->layers[FOLEY][lround(time * SAMPLE_RATE)] += peak;
}

static void resay(Bench *bench, double call_time, double call_level, double soft_level) {
    memset(bench->layers[VOICE], 0, sizeof bench->layers[VOICE]);
    add_tone(bench->layers[VOICE], call_time, call_time + 0.5, 500, call_level);
    add_tone(bench->layers[VOICE], 2, 2.5, 500, soft_level);
}

static int set_up(void **state) {
    Bench *bench = *state = memory_alloc(1, sizeof *bench);
    bench->arena = arena_create();
    bench->project = project_from_text(FILM);
    resay(bench, 0.5, -15, -28);
    add_tone(bench->layers[ROOM], 0, SECONDS, 4500, -50);
    for (int i = 0; i < COUNT_OF(TOUCHDOWNS); i++)
        add_click(bench, TOUCHDOWNS[i].time, 0.1F);
    return 0;
}

static int tear_down(void **state) {
    Bench *bench = *state;
    project_destroy(bench->project);
    arena_destroy(bench->arena);
    free(bench);
    return 0;
}

static void read_layers(void *source, Stems stems, int64_t first, int count, float *samples) {
    const Bench *bench = source;
    for (int i = 0; i < count * CHANNEL_COUNT; i++) {
        int64_t at = first + i / CHANNEL_COUNT;
        samples[i] = (stems & STEM_VOICE ? bench->layers[VOICE][at] : 0) +
                     (stems & STEM_FOLEY ? bench->layers[FOLEY][at] : 0) +
                     (stems & STEM_AMBIENCE ? bench->layers[ROOM][at] : 0);
    }
}

// The claims that fail, each followed by a semicolon.
static const char *failures(Bench *bench) {
    Proof *proof = &bench->proof;
    *proof = (Proof){.film = &bench->project->film};
    proof->hearing = hearing_listen(bench->arena, read_layers, bench, SECONDS * 1000);
    proof->sync =
        sync_match(bench->arena, proof->film, &proof->hearing, TOUCHDOWNS, COUNT_OF(TOUCHDOWNS));
    claims_make(bench->arena, proof);
    const char *text = "";
    for (int i = 0; i < proof->claim_count; i++)
        if (proof->claims[i].status == CLAIM_FAILS)
            text = arena_format(bench->arena, "%s%s;", text, proof->claims[i].what);
    return text;
}

static void the_figures_are_those_of_the_samples(void **state) {
    Bench *bench = *state;
    resay(bench, 0.507, -15, -28);
    assert_string_equal(failures(bench), "");
    const Proof *proof = &bench->proof;
    assert_near(proof->sync.lines[0].onset, 0.507, 1e-9);
    assert_near(proof->sync.lines[0].end, 1.007, 0.0011);
    assert_near(proof->sync.lines[0].level, -15, 0.01);
    assert_near(proof->sync.lines[1].level, -28, 0.01);
    assert_near(proof->hearing.room_tone, -50, 0.01);
    assert_int_equal(proof->hearing.knock_count, 4);
    for (int i = 0; i < 3; i++)
        assert_near(landing_lag(&proof->sync.landings[i]), 0, 1e-4);
}

// EBU Tech 3341's first case: 1 kHz in both channels, peaking at -23 dBFS, is -23 LUFS.
static void loudness_is_that_of_the_standard_tone(void **state) {
    Bench *bench = *state;
    memset(bench->layers, 0, sizeof bench->layers);
    add_tone(bench->layers[ROOM], 0, SECONDS, 1000, -23 - 10 * log10(2));
    failures(bench);
    assert_near(bench->proof.hearing.loudness, -23, 0.01);
}

// At a quarter of the sample rate and 45° out of step, every sample is 3 dB under the peak.
static void a_peak_between_samples_fails(void **state) {
    Bench *bench = *state;
    for (int i = 0; i < SAMPLE_RATE / 10; i++)
        bench->layers[FOLEY][LENGTH - SAMPLE_RATE / 2 + i] =
            (float)(0.95 * sin(PI * i * 10 / SAMPLE_RATE) * sin(PI / 2 * i + PI / 4));
    assert_string_equal(failures(bench), "true peak;");
    assert_near(bench->proof.hearing.true_peak, 20 * log10(0.95), 0.25);
}

static void a_late_line_fails(void **state) {
    resay(*state, 0.52, -15, -28);
    assert_string_equal(failures(*state), "loud, “Here”, due at 0.500 s;");
}

static void a_missing_line_fails_and_takes_no_other_lines_sound(void **state) {
    Bench *bench = *state;
    resay(bench, 0.5, -INFINITY, -28);
    assert_string_equal(failures(bench),
                        "loud, “Here”, due at 0.500 s;loud, RMS level;quiet, under the calls;");
    assert_near(bench->proof.sync.lines[1].onset, 2, 1e-9);
}

static void a_line_goes_on_through_a_pause(void **state) {
    Bench *bench = *state;
    add_tone(bench->layers[VOICE], 1.25, 1.5, 500, -15);
    failures(bench);
    assert_near(bench->proof.sync.lines[0].end, 1.5, 0.0011);
    assert_near(bench->proof.sync.lines[0].level, -15 + 10 * log10(0.75), 0.1);
}

static void wrong_levels_fail(void **state) {
    resay(*state, 0.5, -13.5, -28);
    assert_string_equal(failures(*state), "loud, RMS level;");
    resay(*state, 0.5, -16.5, -30);
    assert_string_equal(failures(*state), "loud, RMS level;");
    resay(*state, 0.5, -15, -26.5);
    assert_string_equal(failures(*state), "quiet, under the calls;");
    resay(*state, 0.5, -15, -30.5);
    assert_string_equal(failures(*state), "quiet, under the calls;");
}

static void a_loud_room_fails(void **state) {
    Bench *bench = *state;
    add_tone(bench->layers[ROOM], 0, SECONDS, 100, -43);
    assert_string_equal(failures(bench), "room tone, under the quietest line;");
}

static void a_knock_may_be_late_by_the_limit_and_no_more(void **state) {
    Bench *bench = *state;
    add_click(bench, 1.5, -0.1F);
    assert_string_equal(failures(bench), "touchdowns with no knock;");
    add_click(bench, 1.5018, 0.1F);
    assert_string_equal(failures(bench), "");
    assert_near(landing_lag(&bench->proof.sync.landings[1]), 0.0018, 1e-4);
    add_click(bench, 1.5018, -0.1F);
    add_click(bench, 1.5022, 0.1F);
    assert_string_equal(failures(bench), "touchdowns with no knock;knocks with no touchdown;");
}

static void a_stray_knock_fails_even_at_either_end(void **state) {
    Bench *bench = *state;
    add_click(bench, 0, 0.02F);
    add_click(bench, SECONDS - 0.001, 0.02F);
    assert_string_equal(failures(bench), "knocks with no touchdown;");
    assert_int_equal(bench->proof.sync.stray_count, 2);
    assert_near(bench->proof.sync.strays[1], SECONDS - 0.001, 1e-4);
}

static void a_consonant_is_no_knock_but_can_hide_one(void **state) {
    Bench *bench = *state;
    add_hiss(bench->layers[VOICE], 0.6, 0.61, 0.2);
    assert_string_equal(failures(bench), "");
    add_hiss(bench->layers[VOICE], 0.73, 0.77, 0.2);
    assert_string_equal(failures(bench), "touchdowns with no knock;");
}

#define ON_BENCH(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BENCH(the_figures_are_those_of_the_samples),
        ON_BENCH(loudness_is_that_of_the_standard_tone),
        ON_BENCH(a_peak_between_samples_fails),
        ON_BENCH(a_late_line_fails),
        ON_BENCH(a_missing_line_fails_and_takes_no_other_lines_sound),
        ON_BENCH(a_line_goes_on_through_a_pause),
        ON_BENCH(wrong_levels_fail),
        ON_BENCH(a_loud_room_fails),
        ON_BENCH(a_knock_may_be_late_by_the_limit_and_no_more),
        ON_BENCH(a_stray_knock_fails_even_at_either_end),
        ON_BENCH(a_consonant_is_no_knock_but_can_hide_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
