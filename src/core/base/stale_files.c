#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for flock
#include "core/base/temp_dir.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

// After this long without a write, a living process of that id is taken to be some other.
enum { PATIENCE_SECONDS = 24 * 3600 };

static bool writer_lives_here(const char *name) {
    long id = strtol(name + strlen(TEMP_PREFIX), NULL, 10);
    return id > 0 && id <= INT32_MAX && (kill((pid_t)id, 0) == 0 || errno == EPERM);
}

static bool is_abandoned(int folder, const char *name) {
    int file = openat(folder, name, O_RDONLY | O_NONBLOCK | O_NOFOLLOW);
    if (file < 0)
        return errno == ENOENT;
    struct stat status;
    bool stray = fstat(file, &status) == 0 && S_ISREG(status.st_mode);
    if (stray) {
        bool old = status.st_mtime < time(NULL) - PATIENCE_SECONDS;
        if (flock(file, LOCK_SH | LOCK_NB) == 0)
            stray = old || !writer_lives_here(name);
        else
            stray = old && errno != EWOULDBLOCK;
    }
    close(file);
    return stray;
}

static bool is_stray(int folder, const char *name) {
    if (fnmatch(TEMP_PREFIX "[0-9]*-[0-9]*" TEMP_ENDING, name, 0) != 0)
        return false;
    const char *number = strchr(name + strlen(TEMP_PREFIX), '-') + 1;
    int length = (int)(number + strspn(number, "0123456789") - name);
    char marker[NAME_MAX + sizeof TEMP_ENDING];
    snprintf(marker, sizeof marker, "%.*s" TEMP_ENDING, length, name);
    return is_abandoned(folder, marker);
}

void stale_files_sweep(const char *folder) {
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (is_stray(dirfd(listing), entry->d_name))
            unlinkat(dirfd(listing), entry->d_name, 0);
    closedir(listing);
}
