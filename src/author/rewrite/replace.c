#include "author/rewrite/internal.h"

#include "core/base/memory.h"
#include "core/base/names.h"
#include "core/base/outfile.h"
#include "core/base/pending.h"
#include "core/base/temp_dir.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

// Unfinished files can wait in only so many folders at once.
enum { BATCH_FOLDERS = 32 };

bool file_holds(FileBytes file) {
    struct stat status;
    if (lstat(file.path, &status) != 0)
        return errno == ENOENT && !file.size;
    if (!S_ISREG(status.st_mode) || (size_t)status.st_size != file.size)
        return false;
    FILE *stream = fopen(file.path, "rb");
    if (!stream) {
        memory_check_errno(errno);
        return false;
    }
    char block[BUFSIZ];
    size_t done = 0, got;
    while ((got = fread(block, 1, sizeof block, stream)) && got <= file.size - done &&
           !memcmp(block, file.bytes + done, got))
        done += got;
    fclose(stream);
    return !got && done == file.size;
}

static bool check_unchanged(FileBytes before, Error *error) {
    return file_holds(before) ||
           error_set(error, "%s was changed while this command ran; try again", before.path);
}

bool replace_check(const Changes *changes, Error *error) {
    for (const FileBytes *file = changes->before; file < changes->before + changes->count; file++) {
        struct stat status;
        if (stat(file->path, &status) == 0 && !(status.st_mode & 0222)) // even for root
            return error_set(error, "cannot write %s: it is read-only", file->path);
        if (!outfile_check(file->path, error) || !check_unchanged(*file, error))
            return false;
    }
    return true;
}

// Only root can keep another's ownership, but a group's member can keep the group.
static bool keep_owner(int descriptor, const char *path) {
    struct stat old;
    return stat(path, &old) == 0 && (fchown(descriptor, old.st_uid, old.st_gid) == 0 ||
                                     fchown(descriptor, (uid_t)-1, old.st_gid) == 0);
}

static bool stage(FileBytes after, Error *error) {
    Outfile *file = outfile_open(after.path, error);
    if (!file)
        return false;
    keep_owner(fileno(outfile_stream(file)), after.path);
    fwrite(after.bytes, 1, after.size, outfile_stream(file));
    return outfile_commit(file, error);
}

// All are written before any is renamed, so that a full disk is met while nothing has changed.
static bool replace_batch(const Changes *changes, int first, int end, Error *error) {
    bool good = true;
    pending_hold();
    for (int i = first; good && i < end; i++)
        good = stage(changes->after[i], error);
    for (int i = first; good && i < end; i++)
        good = check_unchanged(changes->before[i], error);
    if (good)
        return pending_publish(error);
    pending_drop_held();
    return false;
}

bool replace_files(const Changes *changes, Error *error) {
    Arena *arena = arena_create();
    bool good = true;
    for (int first = 0, end = 0; good && first < changes->count; first = end) {
        for (Names folders = {0}; end < changes->count && folders.count < BATCH_FOLDERS; end++)
            names_intern(&folders, arena, path_folder(arena, changes->after[end].path));
        good = replace_batch(changes, first, end, error);
    }
    arena_destroy(arena);
    return good;
}

bool sync_folder(const char *folder, Error *error) {
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY);
    int cause = descriptor >= 0 && fsync(descriptor) == 0 ? 0 : errno;
    if (descriptor >= 0)
        close(descriptor);
    // Some file systems cannot sync a folder.
    return !cause || cause == EINVAL ||
           error_set(error, "cannot write %s: %s", folder, strerror(cause));
}

bool sync_folders(const Changes *changes, Error *error) {
    Arena *arena = arena_create();
    Names folders = {0};
    for (int i = 0; i < changes->count; i++)
        names_intern(&folders, arena, path_folder(arena, changes->after[i].path));
    bool good = true;
    for (int i = 0; good && i < folders.count; i++) {
        stale_files_sweep(folders.names[i]);
        good = sync_folder(folders.names[i], error);
    }
    arena_destroy(arena);
    return good;
}
