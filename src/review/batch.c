#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for flock
#include "review/batch.h"

#include "base/outfile.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const char *staged, *target, *target_folder;
} Move;

struct Batch {
    const char *staging;
    Move *moves;
    int count;
    int lock; // the folder, held open
    atomic_bool committing;
};

// Whoever takes it out tidies it.
static Batch *_Atomic open_batch;

// Async-signal-safe. A commit that has begun is finished, so that old and new are never mixed.
static void tidy(void) {
    const Batch *batch = atomic_exchange(&open_batch, NULL);
    if (!batch)
        return;
    for (const Move *move = batch->moves; move < batch->moves + batch->count; move++)
        if (!batch->committing || rename(move->staged, move->target) != 0)
            unlink(move->staged);
    rmdir(batch->staging);
}

static bool cannot_write(const char *path, Error *error) {
    return error_set(error, "cannot write %s: %s", path, strerror(errno));
}

static Move plan_move(Arena *arena, const char *folder, const char *staging, const char *name) {
    const char *slash = strchr(name, '/');
    int length = slash ? (int)(slash - name) : 0;
    return (Move){slash ? arena_format(arena, "%s/%.*s-%s", staging, length, name, slash + 1)
                        : arena_format(arena, "%s/%s", staging, name),
                  arena_format(arena, "%s/%s", folder, name),
                  slash ? arena_format(arena, "%s/%.*s", folder, length, name) : folder};
}

static bool can_move(const Move *move, Error *error) {
    struct stat status;
    if (lstat(move->target, &status) != 0) {
        if (errno != ENOENT)
            return cannot_write(move->target, error);
    } else if (S_ISDIR(status.st_mode)) {
        errno = EISDIR;
        return cannot_write(move->target, error);
    }
    return access(move->target_folder, W_OK) == 0 || errno == ENOENT ||
           cannot_write(move->target, error);
}

static bool make_folder(const char *path) {
    return mkdir(path, 0777) == 0 || errno == EEXIST;
}

static bool lock_folder(Batch *batch, Arena *arena, const char *folder, Error *error) {
    for (const char *slash = folder; (slash = strchr(slash + 1, '/'));)
        make_folder(arena_text(arena, folder, (size_t)(slash - folder))); // the last one reports
    batch->lock = make_folder(folder) ? open(folder, O_RDONLY | O_DIRECTORY) : -1;
    if (batch->lock < 0)
        return cannot_write(folder, error);
    // Some file systems have no locks.
    if (flock(batch->lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return true;
    close(batch->lock);
    return error_set(error, "another dowel is writing %s; wait, or choose another folder with -o",
                     folder);
}

// A process that was killed may have left files there.
static bool clear_staging(const char *staging, Error *error) {
    int folder = make_folder(staging) ? open(staging, O_RDONLY | O_DIRECTORY | O_NOFOLLOW) : -1;
    DIR *listing = folder < 0 ? NULL : fdopendir(folder);
    if (!listing)
        return cannot_write(staging, error);
    for (const struct dirent *entry; (entry = readdir(listing));)
        unlinkat(folder, entry->d_name, 0);
    closedir(listing);
    return true;
}

Batch *batch_open(Arena *arena, const char *folder, const char *const *names, int count,
                  Error *error) {
    Batch *batch = ARENA_NEW(arena, Batch, 1);
    batch->staging = arena_format(arena, "%s/.dowel-unfinished", folder);
    batch->moves = ARENA_NEW(arena, Move, count);
    batch->count = count;
    for (int i = 0; i < count; i++) {
        batch->moves[i] = plan_move(arena, folder, batch->staging, names[i]);
        if (!can_move(&batch->moves[i], error))
            return NULL;
    }
    if (!lock_folder(batch, arena, folder, error))
        return NULL;
    if (!clear_staging(batch->staging, error)) {
        close(batch->lock);
        return NULL;
    }
    outfile_also_discard(tidy);
    open_batch = batch;
    return batch;
}

const char *batch_path(const Batch *batch, int index) {
    return batch->moves[index].staged;
}

bool batch_commit(Batch *batch, Error *error) {
    const Move *end = batch->moves + batch->count;
    for (const Move *move = batch->moves; move < end; move++)
        if (!make_folder(move->target_folder))
            return cannot_write(move->target_folder, error);
    batch->committing = true;
    for (const Move *move = batch->moves; move < end; move++)
        if (rename(move->staged, move->target) != 0)
            return cannot_write(move->target, error);
    return true;
}

void batch_close(Batch *batch) {
    if (!batch)
        return;
    tidy();
    close(batch->lock);
}
