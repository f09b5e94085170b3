// A write-ahead journal of one change. Its record is on the disk as UNFINISHED_RECORD for as long
// as the files may be part old and part new, and is renamed to LAST_RECORD once they are all new.
#include "author/rewrite/internal.h"

#include "core/base/memory.h"
#include "core/base/outfile.h"
#include "core/base/temp_dir.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

static const int STOP_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGXCPU};
static atomic_int deferred_signal;

typedef struct {
    Arena *arena;
    const char *folder, *unfinished, *last;
    int lock;
    struct sigaction actions[COUNT_OF(STOP_SIGNALS)]; // as they were
} Journal;

static const char *in_folder(const Journal *journal, const char *name) {
    return strcmp(journal->folder, ".")
               ? arena_format(journal->arena, "%s/%s", journal->folder, name)
               : name;
}

static bool exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

static void defer_signal(int number) {
    deferred_signal = number;
}

// Until journal_close(), other commands wait, and so do signals: a mask would not stop them from
// reaching another thread.
static bool journal_open(Journal *journal, Arena *arena, const char *folder, Error *error) {
    *journal = (Journal){.arena = arena, .folder = folder};
    journal->unfinished = in_folder(journal, UNFINISHED_RECORD);
    journal->last = in_folder(journal, LAST_RECORD);
    journal->lock = folder_lock(folder, true);
    if (journal->lock < 0 && errno == EWOULDBLOCK) // some file systems have no locks
        return error_set(error, "another command is using the files in %s; try again", folder);
    struct sigaction action = {.sa_handler = defer_signal, .sa_flags = SA_RESTART};
    for (int i = 0; i < COUNT_OF(STOP_SIGNALS); i++)
        if (sigaction(STOP_SIGNALS[i], NULL, &journal->actions[i]) == 0 &&
            journal->actions[i].sa_handler != SIG_IGN)
            sigaction(STOP_SIGNALS[i], &action, NULL);
    return true;
}

static void journal_close(const Journal *journal) {
    folder_unlock(journal->lock);
    for (int i = 0; i < COUNT_OF(STOP_SIGNALS); i++)
        sigaction(STOP_SIGNALS[i], &journal->actions[i], NULL);
    int number = atomic_exchange(&deferred_signal, 0);
    if (number)
        raise(number);
}

static Changes room_for(Arena *arena, int count) {
    return (Changes){ARENA_NEW(arena, FileBytes, count), ARENA_NEW(arena, FileBytes, count), 0};
}

static void add_change(Changes *changes, const char *path, FileBytes before, FileBytes after) {
    before.path = after.path = path;
    changes->before[changes->count] = before;
    changes->after[changes->count++] = after;
}

// The same changes, with paths from the current folder in place of those from the film's.
static Changes locate(const Journal *journal, const Changes *named) {
    Changes located = room_for(journal->arena, named->count);
    for (int i = 0; i < named->count; i++)
        add_change(&located, in_folder(journal, named->before[i].path), named->before[i],
                   named->after[i]);
    return located;
}

// Keeps the unfinished record as the last one, or removes it.
static bool end_record(const Journal *journal, bool keep, Error *error) {
    if ((keep ? rename(journal->unfinished, journal->last) : unlink(journal->unfinished)) != 0)
        return error_set(error, "cannot %s %s: %s", keep ? "write" : "remove",
                         keep ? journal->last : journal->unfinished, strerror(errno));
    Error ignored; // at worst, a power cut brings the unfinished record back
    sync_folder(journal->folder, &ignored);
    return true;
}

static bool roll_back(const Journal *journal, const Changes *changes, bool keep) {
    Changes back = room_for(journal->arena, changes->count);
    for (int i = 0; i < changes->count; i++)
        if (file_holds(changes->after[i]))
            add_change(&back, changes->after[i].path, changes->after[i], changes->before[i]);
    Error ignored;
    return replace_files(&back, &ignored) && sync_folders(changes, &ignored) &&
           end_record(journal, keep, &ignored);
}

// With the unfinished record in place, makes all the changes or none. The record is kept either if
// they are made or if they are not, as `keep_if_made` says.
static bool transact(const Journal *journal, const Changes *changes, bool keep_if_made,
                     Error *error) {
    if (sync_folder(journal->folder, error) && replace_files(changes, error) &&
        sync_folders(changes, error) && (!deferred_signal || error_set(error, "interrupted")) &&
        end_record(journal, keep_if_made, error))
        return true;
    Error cause = *error;
    return error_set(error, "%s; %s", cause.message,
                     roll_back(journal, changes, !keep_if_made)
                         ? "no file was changed"
                         : "run `dowel undo` to put the film's files back as they were");
}

// It holds the files' text, so it is no more readable than any of them.
static bool save_record(const Journal *journal, const UndoRecord *record, const Changes *located,
                        Error *error) {
    FileBytes bytes = undo_record_encode(journal->arena, record);
    if (!bytes.bytes)
        return error_set(error, "the change is too large to be undone, so it was not made");
    Outfile *file = outfile_open_apart(journal->unfinished, error);
    if (!file)
        return false;
    struct stat status;
    mode_t mode = 0666;
    for (int i = 0; i < located->count; i++)
        mode &= stat(located->before[i].path, &status) == 0 ? status.st_mode : 0;
    (void)fchmod(fileno(outfile_stream(file)), mode | 0600); // some file systems have no modes
    fwrite(bytes.bytes, 1, bytes.size, outfile_stream(file));
    return outfile_commit(file, error);
}

static bool commit(const Journal *journal, const Changes *changes, const char *command,
                   Error *error) {
    UndoRecord record = {command, room_for(journal->arena, changes->count)};
    for (int i = 0; i < changes->count; i++) {
        const char *path = changes->before[i].path;
        const char *name = path_within(journal->arena, path, journal->folder);
        if (!name || is_hidden(name))
            return error_set(error, "%s was moved while this command ran; try again", path);
        add_change(&record.changes, name, changes->before[i], changes->after[i]);
    }
    Changes located = locate(journal, &record.changes);
    stale_files_sweep(journal->folder);
    return folder_check_whole(journal->folder, error) && replace_check(&located, error) &&
           save_record(journal, &record, &located, error) &&
           transact(journal, &located, true, error);
}

bool changes_commit(const char *folder, const Changes *changes, const char *command, Error *error) {
    if (!changes->count)
        return true;
    source_pin(false);
    Arena *arena = arena_create();
    Journal journal;
    bool done = journal_open(&journal, arena, folder, error);
    if (done) {
        done = commit(&journal, changes, command, error);
        journal_close(&journal);
    }
    arena_destroy(arena);
    return done;
}

static bool read_record(Arena *arena, const char *path, UndoRecord *record, Error *error) {
    struct stat status;
    if (lstat(path, &status) != 0)
        return errno == ENOENT ? error_set(error, "there is no change to undo")
                               : error_set(error, "cannot read %s: %s", path, strerror(errno));
    if (S_ISREG(status.st_mode) && status.st_size <= UNDO_RECORD_BYTES) {
        char *bytes = arena_alloc(arena, (size_t)status.st_size, 1);
        FILE *stream = fopen(path, "rb");
        if (!stream) {
            memory_check_errno(errno);
            return error_set(error, "cannot read %s: %s", path, strerror(errno));
        }
        FileBytes file = {path, bytes, fread(bytes, 1, (size_t)status.st_size, stream)};
        fclose(stream);
        if (undo_record_decode(arena, file, record))
            return true;
    }
    return error_set(error,
                     "%s is damaged, or from a later Dowel, so nothing was undone; remove it to "
                     "keep the film's files as they are",
                     path);
}

// Whether the folders on the way to `name` exist, and none is a link.
static bool is_reached_directly(const Journal *journal, const char *name) {
    if (!strchr(name, '/'))
        return true;
    const char *above = path_folder(journal->arena, name);
    const char *found = path_within(journal->arena, in_folder(journal, above), journal->folder);
    return found && !strcmp(found, above);
}

static bool refuse_edited(const Journal *journal, const Undo *undo, const char *path,
                          Error *error) {
    const char *advice =
        undo->unfinished
            ? arena_format(journal->arena,
                           "; move it aside to have it restored, or remove %s to keep every file "
                           "as it is",
                           journal->unfinished)
            : "";
    return error_set(error, "%s has been %s since `%s`, so nothing was undone%s", path,
                     exists(path) ? "edited" : "removed", undo->command, advice);
}

// Leaves out the files that are as they were already.
static bool plan_undo(const Journal *journal, const Changes *named, const Changes *located,
                      Undo *undo, Error *error) {
    undo->changes = room_for(journal->arena, located->count);
    for (int i = 0; i < named->count; i++) {
        FileBytes old = located->before[i], now = located->after[i];
        if (!is_reached_directly(journal, named->before[i].path))
            return error_set(error, "the folder of %s is gone or is a link, so nothing was undone",
                             old.path);
        if (file_holds(old))
            continue;
        if (undo->unfinished && !exists(old.path))
            now.size = 0;
        if (!file_holds(now))
            return refuse_edited(journal, undo, old.path, error);
        add_change(&undo->changes, old.path, now, old);
    }
    return true;
}

static bool undo_last(const Journal *journal, bool dry_run, Undo *undo, Error *error) {
    if (!dry_run)
        stale_files_sweep(journal->folder);
    UndoRecord record = {0};
    undo->unfinished = exists(journal->unfinished);
    if (!read_record(journal->arena, undo->unfinished ? journal->unfinished : journal->last,
                     &record, error))
        return false;
    undo->command = record.command;
    Changes located = locate(journal, &record.changes);
    if (!plan_undo(journal, &record.changes, &located, undo, error))
        return false;
    if (dry_run)
        return true;
    if (!replace_check(&undo->changes, error))
        return false;
    if (undo->unfinished)
        return replace_files(&undo->changes, error) && sync_folders(&located, error) &&
               end_record(journal, false, error);
    if (rename(journal->last, journal->unfinished) != 0)
        return error_set(error, "cannot write %s: %s", journal->unfinished, strerror(errno));
    return transact(journal, &undo->changes, false, error);
}

bool changes_undo(Arena *arena, const char *folder, bool dry_run, Undo *undo, Error *error) {
    Journal journal;
    if (!journal_open(&journal, arena, folder, error))
        return false;
    bool done = undo_last(&journal, dry_run, undo, error);
    journal_close(&journal);
    return done;
}
