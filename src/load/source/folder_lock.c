#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for flock
#include "load/source/source.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static const struct timespec PAUSE = {0, 10000000};
enum { MOST_PAUSES = 1000 };

// The folder itself is locked, which needs no right to write there and leaves nothing behind.
int folder_lock(const char *folder, bool exclusive) {
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    for (int pauses = 0; lock >= 0 && flock(lock, (exclusive ? LOCK_EX : LOCK_SH) | LOCK_NB) != 0;
         pauses++) {
        int cause = errno;
        if (cause != EWOULDBLOCK || pauses == MOST_PAUSES) {
            close(lock);
            errno = cause;
            return -1;
        }
        nanosleep(&PAUSE, NULL);
    }
    return lock;
}

void folder_unlock(int lock) {
    if (lock >= 0)
        close(lock);
}

bool folder_check_whole(const char *folder, Error *error) {
    Arena *arena = arena_create();
    const char *record = arena_format(arena, "%s/" UNFINISHED_RECORD, folder);
    struct stat status;
    bool whole = lstat(record, &status) != 0;
    if (!whole)
        source_want(record); // so that a watch sees it go
    arena_destroy(arena);
    return whole || error_set(error, "a change to this film's files was interrupted; run "
                                     "`dowel undo` in its folder to put them back as they were");
}
