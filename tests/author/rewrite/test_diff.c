#include "author/rewrite/folder.h"

#include "core/base/memory.h"

static void assert_diff(FileBytes before, FileBytes after, const char *expected) {
    put(before);
    char *text;
    size_t size;
    FILE *stream = memory_stream(&text, &size);
    changes_write_diff(stream, "..", &(Changes){&before, &after, 1});
    fclose(stream);
    assert_string_equal(text, expected);
    free(text);
}

static void distant_lines_are_hunks_of_their_own(void **state) {
    (void)state;
    assert_diff(BYTES("f", "1\n2\n3\n4\n5\n6\n7\n8\n9"), BYTES("f", "x\n2\n3\n4\n5\n6\n7\n8\ny"),
                "--- a/film/f\n+++ b/film/f\n@@ -1,4 +1,4 @@\n-1\n+x\n 2\n 3\n 4\n"
                "@@ -6,4 +6,4 @@\n 6\n 7\n 8\n-9\n\\ No newline at end of file\n"
                "+y\n\\ No newline at end of file\n");
}

static void utf16_is_shown_as_text(void **state) {
    (void)state;
    assert_diff(BYTES("f", "\xff\xfex\0\n\0"), BYTES("f", "\xff\xfey\0\n\0"),
                "--- a/film/f\n+++ b/film/f\n@@ -1,1 +1,1 @@\n-x\n+y\n");
}

// The seed of `style` gives the file's mark, lines and ends; that of `slips`, how it differs.
static FileBytes random_file(const char *path, Dice style, Dice slips) {
    const char *text = dice_below(&style, 2) ? "\xef\xbb\xbf" : "";
    const char *line_end = dice_below(&style, 2) ? "\r\n" : "\n";
    bool keeps_count = dice_below(&style, 2);
    for (int lines = 1 + dice_below(&style, 40); lines--;) {
        int number = dice_below(&style, 3), slip = dice_below(&slips, 16);
        if (slip > 0 || keeps_count || !lines)
            text = arena_format(arena, "%s%d%s", text, slip == 1 ? 9 : number,
                                lines || dice_below(&slips, 3) ? line_end : "");
    }
    return (FileBytes){path, text, strlen(text)};
}

static void assert_applies(const char *probe, const char *command) {
    static const char *const NAMES[] = {"plain", "two words ", "\"\\\t\n", "犬"};
    if (shell(probe) != 0)
        skip();
    enum { COUNT = 200 };
    Changes changes = {ARENA_NEW(arena, FileBytes, COUNT), ARENA_NEW(arena, FileBytes, COUNT), 0};
    for (unsigned i = 0; i < COUNT; i++) {
        const char *path = arena_format(arena, "%u%s", i, NAMES[i % 4]);
        FileBytes before = random_file(path, (Dice){i, 0}, (Dice){i, 1000});
        FileBytes after = random_file(path, (Dice){i, 0}, (Dice){i, 2000});
        put(before);
        changes.before[changes.count] = before;
        changes.after[changes.count] = after;
        changes.count += !same_bytes(before, after);
    }
    FILE *stream = memory_checked(fopen("../diff", "wb"));
    changes_write_diff(stream, ".", &changes);
    fclose(stream);
    assert_int_equal(shell(command), 0);
    for (int i = 0; i < changes.count; i++)
        assert_true(file_holds(changes.after[i]));
}

static void patch_gives_the_same_bytes(void **state) {
    (void)state;
    assert_applies("patch --version >/dev/null", "patch -s -p1 --fuzz=0 <../diff");
}

static void git_gives_the_same_bytes_below_a_repositorys_root(void **state) {
    (void)state;
    assert_applies("git --version >/dev/null",
                   "unset GIT_DIR GIT_WORK_TREE; git init -q .. && "
                   "git -c core.autocrlf=false apply --whitespace=nowarn ../diff");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        folder_test(distant_lines_are_hunks_of_their_own),
        folder_test(utf16_is_shown_as_text),
        folder_test(patch_gives_the_same_bytes),
        folder_test(git_gives_the_same_bytes_below_a_repositorys_root),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
