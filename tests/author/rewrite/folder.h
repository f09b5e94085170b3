// Runs a test in a new, empty current folder, whose parent is its own too.
#pragma once

#include "support/unit.h"

#include "author/rewrite/internal.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define BYTES(path, literal) ((FileBytes){path, literal, sizeof(literal) - 1})
#define folder_test(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)

static Arena *arena;
static Report report;
static char *parent;

static inline int enter_folder(void **state) {
    (void)state;
    arena = arena_create();
    report = (Report){0};
    parent = arena_format(arena, "%s/dowel-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    return !mkdtemp(parent) || chdir(parent) || mkdir("film", 0777) || chdir("film");
}

static inline int shell(const char *command) {
    return system(command); // NOLINT(cert-env33-c): the tests' own commands
}

static inline int leave_folder(void **state) {
    (void)state;
    int failed = chdir("/") || shell(arena_format(arena, "rm -rf '%s'", parent));
    source_pin(false);
    report_release(&report);
    arena_destroy(arena);
    return failed;
}

static inline void put(FileBytes file) {
    FILE *stream = fopen(file.path, "wb");
    assert_non_null(stream);
    fwrite(file.bytes, 1, file.size, stream);
    assert_int_equal(fclose(stream), 0);
}

static inline TextEdit edit(const char *path, int start, int end, const char *text) {
    return (TextEdit){{path, 7, 1}, {start, end}, text};
}

static inline Changes edited(const TextEdit *edits, size_t count) {
    Changes changes = {0};
    if (!changes_from_edits(arena, ".", edits, count, &changes, &report))
        fail_msg("%s", report.findings[0].message);
    return changes;
}

static inline void assert_says(const char *message, const char *words) {
    if (!strstr(message, words))
        fail_msg("\"%s\" lacks \"%s\"", message, words);
}
