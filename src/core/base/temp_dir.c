#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for flock
#include "core/base/temp_dir.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_TEMP_DIRS = 64, MOST_TRIES = 4 };

struct TempDir {
    dev_t device;
    ino_t inode;
    int users;  // 0 when it is free
    int marker; // open and locked
    unsigned number, files_named;
    char marker_path[PATH_MAX + TEMP_DIR_NAME_BYTES];
};

static TempDir temp_dirs[MOST_TEMP_DIRS];
static int temp_dirs_in_use;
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
    while (!temp_dirs_in_use && made_size) {
        for (made_size--; made_size && made[made_size - 1];)
            made_size--;
        rmdir(made + made_size);
    }
}

static int place_marker(TempDir *temp_dir, const char *folder) {
    do {
        temp_dir->number = markers_made++;
        snprintf(temp_dir->marker_path, sizeof temp_dir->marker_path,
                 "%s" TEMP_PREFIX "%ld-%u" TEMP_ENDING, folder, (long)getpid(), temp_dir->number);
        temp_dir->marker = open(temp_dir->marker_path, O_WRONLY | O_CREAT | O_EXCL, 0666);
    } while (temp_dir->marker < 0 && errno == EEXIST);
    if (temp_dir->marker < 0)
        return errno;
    (void)flock(temp_dir->marker, LOCK_EX | LOCK_NB); // some file systems have no locks
    temp_dirs_in_use++;
    return 0;
}

static int find_or_open(const char *folder, TempDir **found) {
    struct stat status;
    if (stat(*folder ? folder : ".", &status) != 0)
        return errno;
    TempDir *spare = NULL;
    for (TempDir *temp_dir = temp_dirs; temp_dir < temp_dirs + MOST_TEMP_DIRS; temp_dir++) {
        if (temp_dir->users && temp_dir->device == status.st_dev &&
            temp_dir->inode == status.st_ino) {
            *found = temp_dir;
            return 0;
        }
        if (!temp_dir->users && !spare)
            spare = temp_dir;
    }
    if (!spare)
        return EMFILE;
    spare->device = status.st_dev;
    spare->inode = status.st_ino;
    *found = spare;
    return place_marker(spare, folder);
}

int temp_dir_enter(const char *folder, TempDir **temp_dir) {
    int cause = ENOENT;
    // Another process that made the folder may remove it while it is still empty.
    for (int tries = 0; cause == ENOENT && tries < MOST_TRIES; tries++) {
        cause = make_folders(folder);
        cause = cause ? cause : find_or_open(folder, temp_dir);
    }
    if (cause)
        remove_empty_folders();
    else
        (*temp_dir)->users++;
    return cause;
}

bool temp_dir_is_shared(const TempDir *temp_dir) {
    return temp_dir->users > 1;
}

// The name does not grow from the target's, which may be as long as a name can be.
void temp_dir_name_file(TempDir *temp_dir, char *name) {
    (void)futimens(temp_dir->marker,
                   NULL); // where there are no locks, its age is all that others see
    snprintf(name, TEMP_DIR_NAME_BYTES, TEMP_PREFIX "%ld-%u-%u" TEMP_ENDING, (long)getpid(),
             temp_dir->number, temp_dir->files_named++);
}

void temp_dir_leave(TempDir *temp_dir) {
    if (--temp_dir->users)
        return;
    close(temp_dir->marker); // first, since NFS keeps a removed file that is open
    unlink(temp_dir->marker_path);
    temp_dirs_in_use--;
    remove_empty_folders();
}
