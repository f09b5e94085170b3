#include "author/rewrite/folder.h"

#include <sys/wait.h>

static Error error;
static Undo undo;

static Changes two_changes(void) {
    put(BYTES("a", "1"));
    put(BYTES("b", "1"));
    return edited((TextEdit[]){edit("a", 0, 1, "2"), edit("b", 0, 1, "2")}, 2);
}

static void commit(Changes changes) {
    if (!changes_commit(".", &changes, "retime", &error))
        fail_msg("%s", error.message);
}

static void assert_files(const char *a, const char *b) {
    assert_true(file_holds((FileBytes){"a", a, strlen(a)}));
    assert_true(file_holds((FileBytes){"b", b, strlen(b)}));
}

static void assert_commit_refused(Changes changes, const char *words) {
    assert_false(changes_commit(".", &changes, "retime", &error));
    assert_says(error.message, words);
}

static void assert_undone(void) {
    if (!changes_undo(arena, ".", false, &undo, &error))
        fail_msg("%s", error.message);
    assert_true(folder_check_whole(".", &error));
}

static void assert_undo_refused(const char *words) {
    assert_false(changes_undo(arena, ".", false, &undo, &error));
    assert_says(error.message, words);
}

static void the_last_change_is_undone_once(void **state) {
    (void)state;
    commit(two_changes());
    commit((Changes){0});
    assert_true(changes_undo(arena, ".", true, &undo, &error));
    assert_files("2", "2");
    assert_undone();
    assert_string_equal(undo.command, "retime");
    assert_files("1", "1");
    assert_undo_refused("no change to undo");
}

static void links_and_modes_stay(void **state) {
    (void)state;
    put(BYTES("a", "1"));
    assert_false(chmod("a", 0640) || symlink("a", "soft") || link("a", "../backup"));
    commit(edited((TextEdit[]){edit("soft", 0, 1, "2")}, 1));
    assert_true(file_holds(BYTES("a", "2")) && file_holds(BYTES("../backup", "1")));
    struct stat status;
    assert_true(lstat("soft", &status) == 0 && S_ISLNK(status.st_mode));
    assert_true(stat("a", &status) == 0 && (status.st_mode & 0777) == 0640);
    assert_true(stat(LAST_RECORD, &status) == 0 && (status.st_mode & 0777) == 0640);
}

static void a_read_only_or_newer_file_stops_the_change(void **state) {
    (void)state;
    Changes changes = two_changes();
    put(BYTES("b", "3"));
    assert_commit_refused(changes, "b was changed");
    assert_files("1", "3");
    put(BYTES("b", "1"));
    assert_false(chmod("b", 0444));
    assert_commit_refused(changes, "b: it is read-only");
    assert_files("1", "1");
    assert_undo_refused("no change to undo");
}

static void a_failure_at_the_last_step_is_rolled_back(void **state) {
    (void)state;
    assert_false(mkdir(LAST_RECORD, 0777));
    assert_commit_refused(two_changes(), "no file was changed");
    assert_files("1", "1");
    assert_true(folder_check_whole(".", &error));
}

static void an_edit_since_is_not_lost(void **state) {
    (void)state;
    commit(two_changes());
    put(BYTES("b", "3"));
    assert_undo_refused("b has been edited since `retime`");
    assert_files("2", "3");
    assert_false(remove("b"));
    assert_undo_refused("b has been removed");
    put(BYTES("b", "1"));
    assert_undone();
    assert_files("1", "1");
}

static void an_edit_after_an_interruption_can_be_moved_aside(void **state) {
    (void)state;
    Changes changes = two_changes();
    commit(changes);
    assert_false(rename(LAST_RECORD, UNFINISHED_RECORD));
    assert_commit_refused(changes, "run `dowel undo`");
    put(BYTES("b", "3"));
    assert_undo_refused("move it aside");
    assert_false(rename("b", "aside"));
    assert_undone();
    assert_files("1", "1");
}

static void a_damaged_record_changes_nothing(void **state) {
    (void)state;
    Changes changes = two_changes();
    commit(changes);
    FileBytes record = undo_record_encode(arena, &(UndoRecord){"retime", changes});
    for (size_t i = 0; i < record.size; i++) {
        char *bytes = arena_text(arena, record.bytes, record.size);
        bytes[i] ^= 1;
        UndoRecord read;
        assert_false(undo_record_decode(arena, (FileBytes){NULL, bytes, record.size}, &read));
        assert_false(undo_record_decode(arena, (FileBytes){NULL, record.bytes, i}, &read));
    }
    assert_false(remove(LAST_RECORD) || mkfifo(LAST_RECORD, 0666));
    assert_undo_refused("is damaged");
    assert_files("2", "2");
}

static void a_record_cannot_reach_outside_the_folder(void **state) {
    (void)state;
    put(BYTES("../outside", "2"));
    assert_false(symlink("../outside", "soft") || symlink("../absent", "dangling") ||
                 symlink("..", "up") || mkdir(".git", 0777));
    const char *names[] = {"../outside",
                           "soft",
                           "up/outside",
                           "up/absent",
                           "dangling",
                           ".git/absent",
                           arena_format(arena, "%s/outside", parent)};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        Changes changes = {&BYTES(names[i], "1"), &BYTES(names[i], "2"), 1};
        FileBytes record = undo_record_encode(arena, &(UndoRecord){"retime", changes});
        put((FileBytes){UNFINISHED_RECORD, record.bytes, record.size});
        assert_undo_refused("nothing was undone");
    }
    assert_true(file_holds(BYTES("../outside", "2")) && file_holds(BYTES("../absent", "")));
}

static void files_may_lie_in_many_folders(void **state) {
    (void)state;
    enum { COUNT = 70 };
    TextEdit edits[COUNT];
    for (int i = 0; i < COUNT; i++) {
        assert_false(mkdir(arena_format(arena, "%d", i), 0777));
        edits[i] = edit(arena_format(arena, "%d/a", i), 0, 1, "2");
        put(BYTES(edits[i].origin.file, "1"));
    }
    commit(edited(edits, COUNT));
    assert_undone();
    assert_int_equal(undo.changes.count, COUNT);
}

static void of_several_commands_at_once_one_wins(void **state) {
    (void)state;
    enum { COUNT = 6 };
    Changes changes = two_changes();
    for (int i = 0; i < COUNT; i++) {
        changes.after[0].bytes = changes.after[1].bytes = &"234567"[i];
        if (fork() == 0)
            _exit(changes_commit(".", &changes, "retime", &error));
    }
    int winners = 0;
    for (int status; wait(&status) > 0;)
        winners += WEXITSTATUS(status);
    assert_int_equal(winners, 1);
    assert_undone();
    assert_files("1", "1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        folder_test(the_last_change_is_undone_once),
        folder_test(links_and_modes_stay),
        folder_test(a_read_only_or_newer_file_stops_the_change),
        folder_test(a_failure_at_the_last_step_is_rolled_back),
        folder_test(an_edit_since_is_not_lost),
        folder_test(an_edit_after_an_interruption_can_be_moved_aside),
        folder_test(a_damaged_record_changes_nothing),
        folder_test(a_record_cannot_reach_outside_the_folder),
        folder_test(files_may_lie_in_many_folders),
        folder_test(of_several_commands_at_once_one_wins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
