#include "support/unit.h"

#include "film/model/clock.h"

static const FrameRate FILM = {24, 1}, NTSC = {30000, 1001}, DOUBLE_NTSC = {60000, 1001};

static int64_t frames_of(const char *text, FrameRate rate) {
    Timecode code;
    assert_true(timecode_parse(text, &code));
    return timecode_frames(code, rate);
}

static void labels_count_the_frames_that_the_standard_gives(void **state) {
    (void)state;
    assert_int_equal(frames_of("00:00:08:05", FILM), 197);
    assert_int_equal(frames_of("01:00:00:00", NTSC), 108000);
    assert_int_equal(frames_of("00:00:59;29", NTSC), 1799);
    assert_int_equal(frames_of("00:01:00;02", NTSC), 1800);
    assert_int_equal(frames_of("00;10;00;00", NTSC), 17982);
    assert_int_equal(frames_of("01:00:00;00", NTSC), 107892);
    assert_int_equal(frames_of("00:01:00;04", DOUBLE_NTSC), 3600);
}

// Counts as a clock would, a label at a time.
static void each_frame_has_the_next_label_that_is_not_skipped(void **state) {
    (void)state;
    for (int base = 30; base <= 60; base += 30) {
        FrameRate rate = base == 30 ? NTSC : DOUBLE_NTSC;
        int64_t frame = 0;
        for (int label = 0; label < 65 * 60 * base; label++) {
            int second = label / base;
            Timecode code = {second / 3600, second / 60 % 60, second % 60, label % base, true};
            if (code.seconds == 0 && code.minutes % 10 && code.frames < base / 15)
                continue;
            Timecode found = timecode_at(frame, rate, true);
            assert_true(found.hours == code.hours && found.minutes == code.minutes &&
                        found.seconds == code.seconds && found.frames == code.frames);
            assert_int_equal(timecode_frames(code, rate), frame++);
        }
    }
}

static void other_text_is_no_timecode(void **state) {
    (void)state;
    const char *const texts[] = {
        "", "1:2:3", "1:2:3:4:5", "0:0:0:", "0:0:0:1x", "-1:0:0:0", "0:0:0.1"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        assert_false(timecode_parse(texts[i], &(Timecode){0}));
}

static void bars_follow_each_change_of_tempo_and_metre(void **state) {
    (void)state;
    const TempoSection sections[] = {{1, 4, 120, 0}, {3, 3, 60, 4}};
    Tempo tempo = {sections, 2};
    assert_near(tempo_seconds(tempo, (BarBeat){2, 3.5}), 3.25, 1e-12);
    assert_near(tempo_seconds(tempo, (BarBeat){4, 2}), 8, 1e-12);
    BarBeat place = tempo_place(tempo, 8.5), before = tempo_place(tempo, 3.99999);
    assert_true(place.bar == 4 && place.beat == 2.5 && before.bar == 3 && before.beat == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(labels_count_the_frames_that_the_standard_gives),
        cmocka_unit_test(each_frame_has_the_next_label_that_is_not_skipped),
        cmocka_unit_test(other_text_is_no_timecode),
        cmocka_unit_test(bars_follow_each_change_of_tempo_and_metre),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
