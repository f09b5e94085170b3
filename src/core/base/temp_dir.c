#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for flock
#include "core/base/temp_dir.h"

#include "core/base/stale_files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_BERTHS = 64, MOST_TRIES = 4 };

struct Berth {
    dev_t device;
    ino_t inode;
    int users;  // 0 when it is free
    int marker; // open and locked
    unsigned number, files_named;
    char marker_path[PATH_MAX + BERTH_NAME_BYTES];
};

static Berth berths[MOST_BERTHS];
static int berths_in_use;
static unsigned markers_made;
// The paths of the folders that were made, each terminated, oldest first.
static char made[16 * PATH_MAX];
static size_t made_size;

static int make_folders(const char *folder) {
    if (strlen(folder) >= PATH_MAX)
        return ENAMETOOLONG;
    char path[PATH_MAX];
    for (const char *slash = folder; *slash && (slash = strchr(slash + 1, '/'));) {
        size_t length = (size_t)(slash - folder);
        memcpy(path, folder, length);
        path[length] = '\0';
        if (access(path, F_OK) == 0)
            continue;
        if (mkdir(path, 0777) != 0) {
            if (errno != EEXIST)
                return errno;
        } else if (made_size + length < sizeof made) {
            memcpy(made + made_size, path, length + 1);
            made_size += length + 1;
        }
    }
    return 0;
}

static void remove_empty_folders(void) {
    while (!berths_in_use && made_size) {
        for (made_size--; made_size && made[made_size - 1];)
            made_size--;
        rmdir(made + made_size);
    }
}

static int place_marker(Berth *berth, const char *folder) {
    do {
        berth->number = markers_made++;
        snprintf(berth->marker_path, sizeof berth->marker_path,
                 "%s" STRAY_PREFIX "%ld-%u" STRAY_ENDING, folder, (long)getpid(), berth->number);
        berth->marker = open(berth->marker_path, O_WRONLY | O_CREAT | O_EXCL, 0666);
    } while (berth->marker < 0 && errno == EEXIST);
    if (berth->marker < 0)
        return errno;
    (void)flock(berth->marker, LOCK_EX | LOCK_NB); // some file systems have no locks
    berths_in_use++;
    return 0;
}

static int find_or_open(const char *folder, Berth **found) {
    struct stat status;
    if (stat(*folder ? folder : ".", &status) != 0)
        return errno;
    Berth *spare = NULL;
    for (Berth *berth = berths; berth < berths + MOST_BERTHS; berth++) {
        if (berth->users && berth->device == status.st_dev && berth->inode == status.st_ino) {
            *found = berth;
            return 0;
        }
        if (!berth->users && !spare)
            spare = berth;
    }
    if (!spare)
        return EMFILE;
    spare->device = status.st_dev;
    spare->inode = status.st_ino;
    *found = spare;
    return place_marker(spare, folder);
}

int berth_enter(const char *folder, Berth **berth) {
    int cause = ENOENT;
    // Another process that made the folder may remove it while it is still empty.
    for (int tries = 0; cause == ENOENT && tries < MOST_TRIES; tries++) {
        cause = make_folders(folder);
        cause = cause ? cause : find_or_open(folder, berth);
    }
    if (cause)
        remove_empty_folders();
    else
        (*berth)->users++;
    return cause;
}

bool berth_is_shared(const Berth *berth) {
    return berth->users > 1;
}

// The name does not grow from the target's, which may be as long as a name can be.
void berth_name_file(Berth *berth, char *name) {
    (void)futimens(berth->marker, NULL); // where there are no locks, its age is all that others see
    snprintf(name, BERTH_NAME_BYTES, STRAY_PREFIX "%ld-%u-%u" STRAY_ENDING, (long)getpid(),
             berth->number, berth->files_named++);
}

void berth_leave(Berth *berth) {
    if (--berth->users)
        return;
    close(berth->marker); // first, since NFS keeps a removed file that is open
    unlink(berth->marker_path);
    berths_in_use--;
    remove_empty_folders();
}
