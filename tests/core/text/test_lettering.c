#include "core/base/memory.h"
#include "core/base/utf8.h"
#include "core/text/text.h"
#include "support/unit.h"

#include <stdlib.h>
#include <string.h>

// The centre of the ink as x and y, and its area as z.
static Vec3 ink_of(const char *text, double size, double x, double y) {
    Lettering lettering = lettering_draw(text, size, x, y);
    Vec3 sum = {0};
    for (int row = 0; row < lettering.height; row++)
        for (int column = 0; column < lettering.width; column++) {
            Vec3 pixel = {lettering.left + column + 0.5, lettering.top + row + 0.5, 1};
            sum =
                vec_add(sum, vec_scale(pixel, lettering.coverage[row * lettering.width + column]));
        }
    free(lettering.coverage);
    return (Vec3){sum.x / sum.z, sum.y / sum.z, sum.z / 255};
}

static void characters_of_every_length_are_read(void **state) {
    (void)state;
    const char *text = "aé€\xf0\x9f\x8e\xac";
    const uint32_t characters[] = {0x61, 0xe9, 0x20ac, 0x1f3ac};
    for (int i = 0; i < COUNT_OF(characters); i++)
        assert_int_equal(utf8_next(&text), characters[i]);
    assert_int_equal(*text, 0);
}

static void a_malformed_character_costs_one_byte(void **state) {
    (void)state;
    // A stray tail, a cut, overlong forms, a surrogate, and values beyond Unicode.
    const char *texts[] = {"\x80",         "\xe2\x82",         "\xc0\xaf", "\xe0\x9f\xbf",
                           "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xff"};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        const char *text = texts[i];
        assert_int_equal(utf8_next(&text), UTF8_REPLACEMENT);
        assert_ptr_equal(text, texts[i] + 1);
    }
}

static void the_first_missing_character_is_named(void **state) {
    (void)state;
    assert_int_equal(lettering_missing("Żółć, Tiếng Việt, Ωδή, Ёлка: “−0.25°”…\n"), 0);
    assert_int_equal(lettering_missing("a 猫 and a 鳥"), 0x732b);
    assert_true(ink_of("猫", 30, 0, 0).z > 20);
}

static void kerning_closes_a_pair_in_measure_and_in_ink(void **state) {
    (void)state;
    double apart = lettering_width("A", 100) + lettering_width("V", 100);
    double kerning = lettering_width("AV", 100) - apart;
    assert_true(kerning < -3);
    Vec3 a = ink_of("A", 100, 0, 0), v = ink_of("V", 100, lettering_width("A", 100) + kerning, 0);
    assert_near(ink_of("AV", 100, 0, 0).x, (a.x * a.z + v.x * v.z) / (a.z + v.z), 0.01);
}

static void ink_moves_by_fractions_of_a_pixel(void **state) {
    (void)state;
    Vec3 start = ink_of("Dowel 42", 24, 0, 0);
    Dice dice = {.seed = 1};
    for (int i = 0; i < 40; i++) {
        Vec3 shift = dice_vec(&dice, -5, 5), moved = ink_of("Dowel 42", 24, shift.x, shift.y);
        assert_near(moved.x - start.x, shift.x, 0.1);
        assert_near(moved.y - start.y, shift.y, 0.1);
        assert_near(moved.z / start.z, 1, 0.01);
    }
}

static void capitals_and_figures_stand_on_the_baseline(void **state) {
    (void)state;
    Lettering capital = lettering_draw("H", 100, 0, 200);
    assert_int_equal(capital.top + capital.height, 200);
    assert_near(capital.height, lettering_cap_height(100), 1);
    for (char figure[] = "0"; *figure <= '9'; ++*figure) {
        Lettering lettering = lettering_draw(figure, 100, 0, 200);
        assert_near(lettering.top + lettering.height, 200, 3);
        assert_near(lettering.top, capital.top, 4);
        free(lettering.coverage);
    }
    free(capital.coverage);
}

static void a_combining_accent_lands_where_the_font_draws_it_on_the_whole_letter(void **state) {
    (void)state;
    const char *pairs[][2] = {{"E\u0301", "É"},
                              {"i\u0308", "ï"},
                              {"O\u0303", "Õ"},
                              {"m\u0323", "ṃ"},
                              {"u\u0308\u0304", "ǖ"}};
    for (int i = 0; i < COUNT_OF(pairs); i++) {
        Vec3 built = ink_of(pairs[i][0], 100, 0, 0), whole = ink_of(pairs[i][1], 100, 0, 0);
        assert_near(built.x, whole.x, 1);
        assert_near(built.y, whole.y, 1);
        assert_near(built.z / whole.z, 1, 0.05);
    }
    assert_near(lettering_width("A\u0301V", 100), lettering_width("AV", 100), 0);
}

static void a_fit_ends_between_characters(void **state) {
    (void)state;
    double width = lettering_width("Ωδ", 20);
    assert_int_equal(lettering_fit("Ωδή", 20, width), strlen("Ωδ"));
    assert_int_equal(lettering_fit("Ωδή", 20, width - 0.01), strlen("Ω"));
    assert_int_equal(lettering_fit("Ωδή", 20, -1), 0);
}

static void blanks_have_width_and_no_ink(void **state) {
    (void)state;
    assert_near(lettering_width("", 20), 0, 0);
    assert_true(lettering_width(" ", 20) > 2);
    assert_near(lettering_width("\t", 20), lettering_width(" ", 20), 0);
    Lettering lettering = lettering_draw(" \n", 20, 3, 3);
    assert_int_equal(lettering.width * lettering.height, 0);
    free(lettering.coverage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(characters_of_every_length_are_read),
        cmocka_unit_test(a_malformed_character_costs_one_byte),
        cmocka_unit_test(the_first_missing_character_is_named),
        cmocka_unit_test(kerning_closes_a_pair_in_measure_and_in_ink),
        cmocka_unit_test(ink_moves_by_fractions_of_a_pixel),
        cmocka_unit_test(capitals_and_figures_stand_on_the_baseline),
        cmocka_unit_test(a_combining_accent_lands_where_the_font_draws_it_on_the_whole_letter),
        cmocka_unit_test(a_fit_ends_between_characters),
        cmocka_unit_test(blanks_have_width_and_no_ink),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
