#include "author/rewrite/folder.h"

static void assert_edit(FileBytes before, TextEdit one, FileBytes after) {
    put(before);
    Changes changes = edited(&one, 1);
    assert_int_equal(changes.count, 1);
    assert_true(same_bytes(changes.before[0], before) && same_bytes(changes.after[0], after));
    assert_true(file_holds(before));
}

static void assert_refused(const TextEdit *edits, size_t count, const char *words) {
    assert_false(changes_from_edits(arena, ".", edits, count, &(Changes){0}, &report));
    assert_int_equal(report.count, 1);
    assert_int_equal(report.findings[0].origin.line, 7);
    assert_says(report.findings[0].message, words);
    report_release(&report);
    report = (Report){0};
}

static void only_the_span_changes(void **state) {
    (void)state;
    assert_edit(BYTES("a", "\xef\xbb\xbft,\xe9\0\r\n1,x\r"), edit("a", 9, 10, "2.5"),
                BYTES("a", "\xef\xbb\xbft,\xe9\0\r\n2.5,x\r"));
    assert_edit(BYTES("a", "12"), edit("a", 0, 2, ""), BYTES("a", ""));
}

static void utf16_keeps_its_byte_order(void **state) {
    (void)state;
    TextEdit past_an_emoji = edit("a", 4, 5, "xy");
    assert_edit(BYTES("a", "\xff\xfe=\xd8\0\xdez\0\n\0"), past_an_emoji,
                BYTES("a", "\xff\xfe=\xd8\0\xdex\0y\0\n\0"));
    assert_edit(BYTES("a", "\xfe\xff\xd8=\xde\0\0z\0\n"), past_an_emoji,
                BYTES("a", "\xfe\xff\xd8=\xde\0\0x\0y\0\n"));
    put(BYTES("a", "\xff\xfe=\xd8"));
    assert_refused(&past_an_emoji, 1, "UTF-16 is broken");
}

static void edits_may_repeat_but_not_clash(void **state) {
    (void)state;
    put(BYTES("a", "1 2 3"));
    put(BYTES("b", "1"));
    TextEdit edits[] = {edit("a", 4, 5, "6"), edit("b", 0, 1, "1"), edit("a", 0, 1, "44"),
                        edit("a", 4, 5, "6"), edit("a", 4, 5, "7")};
    Changes changes = edited(edits, 4);
    assert_int_equal(changes.count, 1);
    assert_true(same_bytes(changes.after[0], BYTES("a", "44 2 6")));
    assert_int_equal(edited(edits, 0).count, 0);
    assert_refused(edits, 5, "both 6 and 7");
    assert_refused((TextEdit[]){edit("a", 0, 3, "x"), edit("a", 2, 5, "y")}, 2, "both x and y");
    assert_refused((TextEdit[]){edit("a", 4, 6, "x")}, 1, "not in the file");
}

static void a_file_is_one_by_any_path(void **state) {
    (void)state;
    put(BYTES("a", "1 2 3 4"));
    assert_false(symlink("a", "soft") || link("a", "hard"));
    TextEdit edits[] = {edit("soft", 0, 1, "5"), edit("a", 2, 3, "6"), edit("../film/a", 4, 5, "7"),
                        edit("hard", 6, 7, "8")};
    assert_int_equal(edited(edits, 3).count, 1);
    Changes changes = edited(edits, 4);
    assert_int_equal(changes.count, 2);
    assert_true(same_bytes(changes.after[0], BYTES("a", "5 6 7 8")));
    assert_true(same_bytes(changes.after[1], changes.after[0]));
}

static void only_the_films_own_files_may_change(void **state) {
    (void)state;
    put(BYTES("../film.csv", "1"));
    put(BYTES(".a", "1"));
    assert_false(symlink("../film.csv", "soft") || symlink("..", "up"));
    const char *cases[][2] = {{"../film.csv", "outside"}, {"soft", "outside"},
                              {"up/film.csv", "outside"}, {"<dog>", "built-in figure"},
                              {".a", "hidden"},           {"none", "No such file"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_refused((TextEdit[]){edit(cases[i][0], 0, 1, "2")}, 1, cases[i][1]);
}

static void spans_do_not_outlive_their_text(void **state) {
    (void)state;
    put(BYTES("a", "1"));
    source_pin(true);
    TextEdit one = edit("a", 0, 1, "2");
    edited(&one, 1);
    edited(&one, 1);
    put(BYTES("a", "# 1"));
    assert_refused(&one, 1, "changed while this command ran");
}

static void a_replacement_keeps_the_files_style(void **state) {
    (void)state;
    put(BYTES("a", "\xef\xbb\xbfx\r\n"));
    put(BYTES("b", "\xfe\xff\0x\0\n"));
    Changes changes = edited((TextEdit[]){edit("a", 3, 4, "w")}, 1);
    assert_true(
        changes_replace(arena, ".", BYTES("./a", "y\nz\n"), (Origin){0}, &changes, &report));
    assert_true(changes_replace(arena, ".", BYTES("b", "x\n"), (Origin){0}, &changes, &report));
    assert_int_equal(changes.count, 1);
    assert_true(same_bytes(changes.after[0], BYTES("a", "\xef\xbb\xbfy\r\nz\r\n")));
}

static void a_million_edits_in_any_order(void **state) {
    (void)state;
    enum { COUNT = 1000000 };
    char *text = arena_alloc(arena, COUNT, 2);
    TextEdit *edits = ARENA_NEW(arena, TextEdit, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        text[2 * i] = '1';
        text[2 * i + 1] = '\n';
        int at = 2 * (int)(i * 7919 % COUNT);
        edits[i] = edit("a", at, at + 1, "22");
    }
    put((FileBytes){"a", text, (size_t)2 * COUNT});
    FileBytes after = edited(edits, COUNT).after[0];
    assert_int_equal(after.size, 3 * COUNT);
    assert_null(memchr(after.bytes, '1', after.size));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        folder_test(only_the_span_changes),
        folder_test(utf16_keeps_its_byte_order),
        folder_test(edits_may_repeat_but_not_clash),
        folder_test(a_file_is_one_by_any_path),
        folder_test(only_the_films_own_files_may_change),
        folder_test(spans_do_not_outlive_their_text),
        folder_test(a_replacement_keeps_the_files_style),
        folder_test(a_million_edits_in_any_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
