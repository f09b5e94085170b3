#include "support/unit.h"

#include "core/base/memory.h"
#include "core/text/text.h"

static const char *joined(Arena *arena, Rows rows, const char *between) {
    const char *text = "";
    for (int i = 0; i < rows.count; i++)
        text = arena_format(arena, "%s%s%s", text, i ? between : "", rows.rows[i]);
    return text;
}

static void assert_wraps(const char *text, const char *widest, const char *expected) {
    Arena *arena = arena_create();
    Rows rows = paragraph_wrap(arena, text, lettering_width(widest, 1));
    assert_string_equal(joined(arena, rows, "|"), expected);
    arena_destroy(arena);
}

static void tidying_makes_ligatures_and_closes_gaps(void **state) {
    (void)state;
    Arena *arena = arena_create();
    assert_string_equal(paragraph_tidy(arena, "\n  office \t fly\r\n\n o\u00adff \n"),
                        "o\ufb03ce \ufb02y\n\no\ufb00");
    assert_string_equal(paragraph_tidy(arena, "fi\u0301n"), "fi\u0301n");
    assert_string_equal(paragraph_tidy(arena, " \n "), "");
    arena_destroy(arena);
}

static void rows_end_where_a_reader_expects(void **state) {
    (void)state;
    assert_wraps("one two one", "one two", "one two|one");
    assert_wraps("one \n\ntwo", "one two", "one||two");
    assert_wraps("well-made toy", "well-mad", "well-|made toy");
    assert_wraps("at -40", "at -4", "at|-40");
    assert_wraps("a 10\u00a0m", "a 10 a", "a|10\u00a0m");
    assert_wraps("ooooo", "oo", "oo|oo|o");
    assert_wraps("Ωδ", "", "Ω|δ");
}

static void balancing_leaves_no_word_alone(void **state) {
    (void)state;
    Arena *arena = arena_create();
    Rows rows = paragraph_balance(arena, "no no no no no no", lettering_width("no no no no no", 1));
    assert_string_equal(joined(arena, rows, "|"), "no no no|no no no");
    arena_destroy(arena);
}

static void any_text_keeps_its_words_within_the_measure(void **state) {
    (void)state;
    static const char *const words[] = {"a", "To", "wooden", "Ωδή", "AVATAR,", "e\u0301te\u0301"};
    Dice dice = {.seed = 7};
    for (int trial = 0; trial < 100; trial++) {
        Arena *arena = arena_create();
        const char *text = "So";
        for (int i = dice_below(&dice, 30); i > 0; i--)
            text = arena_format(arena, "%s %s", text, words[dice_below(&dice, COUNT_OF(words))]);
        double measure = 5 + dice_below(&dice, 200) / 10.0;
        Rows rows = paragraph_balance(arena, text, measure);
        assert_false(rows.splits_word);
        assert_int_equal(rows.count, paragraph_wrap(arena, text, measure).count);
        assert_string_equal(joined(arena, rows, " "), text);
        for (int i = 0; i < rows.count; i++)
            assert_true(lettering_width(rows.rows[i], 1) <= measure);
        arena_destroy(arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tidying_makes_ligatures_and_closes_gaps),
        cmocka_unit_test(rows_end_where_a_reader_expects),
        cmocka_unit_test(balancing_leaves_no_word_alone),
        cmocka_unit_test(any_text_keeps_its_words_within_the_measure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
