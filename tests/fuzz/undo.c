// The record of a change, less its checksum, which no mutation would pass. It is undone in a folder
// where `a`, `b` and `kept` hold "new", `link` leads to `kept`, and `here` to the folder itself.
#include "author/rewrite/internal.h"
#include "core/base/hash.h"
#include "fuzz/scratch.h"

#include <dirent.h>
#include <inttypes.h>
#include <unistd.h>

static const Input NEW = {"new", 3};

static void empty_folder(const char *folder) {
    DIR *listing = opendir(folder);
    REQUIRE(listing);
    for (const struct dirent *entry; (entry = readdir(listing));)
        unlinkat(dirfd(listing), entry->d_name, 0);
    closedir(listing);
}

static bool names_file(const UndoRecord *record, const char *name) {
    for (int i = 0; i < record->changes.count; i++)
        if (!strcmp(record->changes.before[i].path, name))
            return true;
    return false;
}

static bool same_records(const UndoRecord *a, const UndoRecord *b) {
    bool same = !strcmp(a->command, b->command) && a->changes.count == b->changes.count;
    for (int i = 0; same && i < a->changes.count; i++)
        same = !strcmp(a->changes.before[i].path, b->changes.before[i].path) &&
               same_bytes(a->changes.before[i], b->changes.before[i]) &&
               same_bytes(a->changes.after[i], b->changes.after[i]);
    return same;
}

static bool undo_as(Arena *arena, const char *name, FileBytes file, const UndoRecord *record) {
    const char *folder = arena_format(arena, "%s", scratch_path(""));
    scratch_write("a", NEW);
    scratch_write("b", NEW);
    scratch_write("kept", NEW);
    REQUIRE(!symlink("kept", scratch_path("link")) && !symlink(".", scratch_path("here")));
    scratch_write(name, (Input){file.bytes, file.size});
    Undo undo;
    Error error = {""};
    bool undone = changes_undo(arena, folder, false, &undo, &error);
    REQUIRE(undone || error.message[0]);
    REQUIRE((undone && names_file(record, "kept")) ||
            file_holds((FileBytes){scratch_path("kept"), NEW.bytes, NEW.size}));
    for (int i = 0; undone && i < record->changes.count; i++) {
        FileBytes old = record->changes.before[i];
        REQUIRE(file_holds((FileBytes){scratch_path(old.path), old.bytes, old.size}));
    }
    empty_folder(folder);
    return undone;
}

Outcome fuzz_undo(Input input) {
    Arena *arena = arena_create();
    const char *checksum =
        arena_format(arena, "%016" PRIx64 "\n", hash_bytes(0, input.bytes, input.size));
    char *bytes = arena_alloc(arena, input.size + strlen(checksum) + 1, 1);
    memcpy(bytes, input.bytes, input.size);
    FileBytes file = {NULL, bytes, (size_t)(stpcpy(bytes + input.size, checksum) - bytes)};
    UndoRecord record, again;
    bool undone = false;
    if (undo_record_decode(arena, file, &record)) {
        REQUIRE(undo_record_decode(arena, undo_record_encode(arena, &record), &again));
        REQUIRE(same_records(&record, &again));
        undo_as(arena, UNFINISHED_RECORD, file, &record);
        undone = undo_as(arena, LAST_RECORD, file, &record);
    }
    arena_destroy(arena);
    return undone ? OUTCOME_USED : OUTCOME_REFUSED;
}
