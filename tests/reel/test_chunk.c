#include "support/unit.h"

#include "reel/chunk.h"

static void a_range_is_cut_where_the_whole_film_is(void **state) {
    (void)state;
    FrameRate rate = {24000, 1001};
    FrameRange range = {40, 97};
    const FrameRange expected[] = {{40, 48}, {48, 96}, {96, 97}};
    assert_int_equal(chunk_count(rate, range), 3);
    for (int i = 0; i < 3; i++) {
        FrameRange chunk = chunk_frames(rate, range, i);
        assert_memory_equal(&chunk, &expected[i], sizeof chunk);
    }
}

static void chunks_cover_any_range_once_at_any_rate(void **state) {
    (void)state;
    Dice dice = {.seed = 48};
    for (int trial = 0; trial < 500; trial++) {
        FrameRate rate = {1 + dice_below(&dice, 500), 1 + dice_below(&dice, trial % 2 ? 2 : 900)};
        int next = dice_below(&dice, 1000);
        FrameRange range = {next, next + 1 + dice_below(&dice, 1000)};
        for (int i = 0; i < chunk_count(rate, range); i++) {
            FrameRange chunk = chunk_frames(rate, range, i);
            assert_int_equal(chunk.first, next);
            assert_true(chunk.end > chunk.first);
            next = chunk.end;
        }
        assert_int_equal(next, range.end);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_range_is_cut_where_the_whole_film_is),
        cmocka_unit_test(chunks_cover_any_range_once_at_any_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
