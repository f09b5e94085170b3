#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): for nftw
#include "support/unit.h"

#include "core/base/outfile.h"
#include "core/base/pending.h"

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static Error error;

// Each test runs in a new folder that holds one file, "film", with the text "old".
static int enter_folder(void **state) {
    char *folder = strdup("/tmp/dowel-outfile-XXXXXX");
    *state = folder;
    return !mkdtemp(folder) || chdir(folder) || !outfile_save("film", "old", 3, &error);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static int leave_folder(void **state) {
    int failed = chdir("/") || nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return failed;
}

static int entry_count(void) {
    DIR *folder = opendir(".");
    int count = -2; // . and ..
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

static void assert_holds(const char *path, const char *expected) {
    char text[16] = "";
    FILE *stream = fopen(path, "rb");
    assert_non_null(stream);
    assert_int_equal(fread(text, 1, sizeof text - 1, stream), strlen(expected));
    fclose(stream);
    assert_string_equal(text, expected);
}

static Outfile *start_writing(const char *path) {
    Outfile *file = outfile_open(path, &error);
    assert_non_null(file);
    fputs("new", outfile_stream(file));
    fflush(outfile_stream(file));
    return file;
}

static void the_target_changes_only_at_the_commit(void **state) {
    (void)state;
    outfile_discard(start_writing("film"));
    Outfile *file = start_writing("film");
    assert_holds("film", "old");
    assert_true(outfile_commit(file, &error));
    assert_holds("film", "new");
    assert_int_equal(entry_count(), 1);
}

static void missing_folders_are_made(void **state) {
    (void)state;
    assert_true(outfile_save("a/b c//d", "new", 3, &error));
    assert_holds("a/b c/d", "new");
}

static void errors_name_the_path_and_the_cause(void **state) {
    (void)state;
    assert_null(outfile_open("film/inside", &error));
    assert_string_equal(error.message, "cannot write film/inside: Not a directory");
    assert_null(outfile_open(".", &error));
    assert_string_equal(error.message, "cannot write .: Is a directory");
    assert_null(outfile_open("folder/", &error));
    assert_int_equal(entry_count(), 1);
}

static void a_failed_write_keeps_the_old_file(void **state) {
    (void)state;
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max});
    static const char large[1 << 16];
    bool saved = outfile_save("film", large, sizeof large, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(saved);
    assert_string_equal(error.message, "cannot write film: File too large");
    assert_holds("film", "old");
    assert_int_equal(entry_count(), 1);
}

static void a_link_is_followed_and_the_mode_kept(void **state) {
    (void)state;
    assert_int_equal(symlink("film", "link") || chmod("film", 0640), 0);
    assert_true(outfile_save("link", "new", 3, &error));
    assert_holds("film", "new");
    struct stat status;
    assert_int_equal(stat("film", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
}

static void a_pipe_is_written_and_not_replaced(void **state) {
    (void)state;
    assert_int_equal(mkfifo("pipe", 0600), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    assert_true(outfile_save("pipe", "new", 3, &error));
    char text[8] = "";
    assert_int_equal(read(reader, text, sizeof text - 1), 3);
    assert_string_equal(text, "new");
    close(reader);
}

static void an_ending_process_leaves_no_temporary_files(void **state) {
    (void)state;
    if (fork() == 0) {
        start_writing("film");
        start_writing("other");
        int entries = entry_count();
        pending_abandon();
        _exit(entries);
    }
    int status = 0;
    wait(&status);
    assert_int_equal(WEXITSTATUS(status), 4); // with the marker
    assert_int_equal(entry_count(), 1);
    assert_holds("film", "old");
}

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(the_target_changes_only_at_the_commit),
        IN_FOLDER(missing_folders_are_made),
        IN_FOLDER(errors_name_the_path_and_the_cause),
        IN_FOLDER(a_failed_write_keeps_the_old_file),
        IN_FOLDER(a_link_is_followed_and_the_mode_kept),
        IN_FOLDER(a_pipe_is_written_and_not_replaced),
        IN_FOLDER(an_ending_process_leaves_no_temporary_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
