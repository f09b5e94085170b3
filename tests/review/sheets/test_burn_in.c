#include "core/text/text.h"
#include "review/canvas/canvas.h"
#include "review/sheets/sheets.h"
#include "support/unit.h"

#include <stdlib.h>

// At this size the type is 15 pixels, on labels 21 high.
enum { WIDTH = 480, HEIGHT = 200, TYPE = 15, LABEL = 21, ROUNDING = 24 };
static const Ink GROUND = {12, 11, 10, 255};

static const Shot SHOT = {.name = "<b>%s%n|\"-->", .end_frame = 100};
static const Film FILM = {.rate = {24, 1}, .frame_count = 100, .shots = &SHOT, .shot_count = 1};
static const Beat BEATS[] = {{.name = "100%d", .time = 1},
                             {.name = "a", .time = 3},
                             {.name = "b", .time = 3.125},
                             {.name = "c", .time = 3.25},
                             {.name = "d", .time = 3.375}};
static const Score SCORE = {BEATS, 5};

// Whether the label at `top` bears just these words.
static bool reads(BurnLayer layer, int frame, int top, const char *words) {
    Canvas burnt = canvas_create(WIDTH, HEIGHT, GROUND),
           plain = canvas_create(WIDTH, LABEL, GROUND);
    burn_draw(&(Burner){&FILM, &SCORE}, 1U << layer, frame, burnt);
    Spot start = {0.4 * TYPE, round((LABEL + lettering_cap_height(TYPE)) / 2)};
    canvas_label(plain, start, TYPE, INK_TEXT, words);
    bool same = true;
    for (int i = 0; i < 4 * WIDTH * LABEL; i++)
        same = same && abs(burnt.rgba[4 * WIDTH * top + i] - plain.rgba[i]) <= ROUNDING;
    canvas_destroy(burnt);
    canvas_destroy(plain);
    return same;
}

static void the_time_is_written_with_the_shots_name_as_it_is(void **state) {
    (void)state;
    assert_true(reads(BURN_TIME, 30, HEIGHT - LABEL, "frame 30 · 1.250 s · <b>%s%n|\"-->"));
    assert_false(reads(BURN_TIME, 30, HEIGHT - LABEL, "frame 38 · 1.250 s · <b>%s%n|\"-->"));
}

static void a_beat_is_named_for_half_a_second_either_side(void **state) {
    (void)state;
    assert_true(reads(BURN_BEAT, 11, 0, ""));
    assert_true(reads(BURN_BEAT, 12, 0, "100%d: in 12f"));
    assert_true(reads(BURN_BEAT, 25, 0, "100%d: 1f ago"));
    assert_true(reads(BURN_BEAT, 37, 0, ""));
}

static void of_crowded_beats_the_nearest_three_are_named(void **state) {
    (void)state;
    assert_true(reads(BURN_BEAT, 73, 0, "a: 1f ago"));
    assert_true(reads(BURN_BEAT, 80, 0, "b: 5f ago"));
    assert_true(reads(BURN_BEAT, 80, 2 * LABEL, "d: in 1f"));
    assert_true(reads(BURN_BEAT, 80, 3 * LABEL, ""));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_time_is_written_with_the_shots_name_as_it_is),
        cmocka_unit_test(a_beat_is_named_for_half_a_second_either_side),
        cmocka_unit_test(of_crowded_beats_the_nearest_three_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
