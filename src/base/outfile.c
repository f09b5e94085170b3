#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): for realpath
#include "base/outfile.h"

#include "base/arena.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_OPEN = 64 };

struct Outfile {
    Arena *arena; // holds this and its paths
    const char *path;
    const char *target;    // `path`, with links followed
    const char *temporary; // NULL when the target is written directly
    FILE *stream;
    int slot; // in `temporaries`, or -1
};

// Whoever takes a name out of its slot owns it, so a signal handler never reads a freed one.
static _Atomic(const char *) temporaries[MOST_OPEN];
static atomic_uint temporaries_made;
static void (*_Atomic last_tidy)(void);

// The functions below that return an int return 0 or an errno value.

static int make_folders(Arena *arena, const char *path) {
    char *folder = arena_text(arena, path, strlen(path));
    for (char *slash = strchr(folder + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (access(folder, F_OK) != 0 && mkdir(folder, 0777) != 0 && errno != EEXIST)
            return errno;
        *slash = '/';
    }
    return 0;
}

static int claim_slot(Outfile *file) {
    for (int slot = 0; slot < MOST_OPEN; slot++) {
        const char *empty = NULL;
        if (atomic_compare_exchange_strong(&temporaries[slot], &empty, file->temporary)) {
            file->slot = slot;
            return 0;
        }
    }
    return EMFILE;
}

// The name does not grow from the target's, which may be as long as a name can be.
static int open_temporary(Outfile *file) {
    const char *slash = strrchr(file->target, '/');
    int folder_length = slash ? (int)(slash + 1 - file->target) : 0;
    do {
        file->temporary = arena_format(file->arena, "%.*s.dowel-%ld-%u.part", folder_length,
                                       file->target, (long)getpid(), temporaries_made++);
    } while (access(file->temporary, F_OK) == 0);
    int cause = claim_slot(file);
    if (cause)
        return cause;
    file->stream = fopen(file->temporary, "wbx");
    return file->stream ? 0 : errno;
}

static int open_over_existing(Outfile *file, const struct stat *old) {
    if (!S_ISREG(old->st_mode)) {
        file->stream = fopen(file->path, "wb");
        return file->stream ? 0 : errno;
    }
    if (access(file->path, W_OK) != 0)
        return errno;
    char *resolved = realpath(file->path, NULL);
    if (!resolved)
        return errno;
    file->target = arena_text(file->arena, resolved, strlen(resolved));
    free(resolved);
    int cause = open_temporary(file);
    if (!cause)
        (void)fchmod(fileno(file->stream), old->st_mode & 0777); // some file systems have no modes
    return cause;
}

static int open_stream(Outfile *file) {
    size_t length = strlen(file->path);
    if (!length)
        return ENOENT;
    if (file->path[length - 1] == '/')
        return EISDIR;
    struct stat old;
    if (stat(file->path, &old) == 0)
        return open_over_existing(file, &old);
    if (errno != ENOENT)
        return errno;
    int cause = make_folders(file->arena, file->path);
    return cause ? cause : open_temporary(file);
}

static bool cannot_write(const Outfile *file, int cause, Error *error) {
    return error_set(error, "cannot write %s: %s", file->path, strerror(cause));
}

static void release(Outfile *file) {
    if (file->slot < 0 || atomic_exchange(&temporaries[file->slot], NULL))
        arena_destroy(file->arena);
}

Outfile *outfile_open(const char *path, Error *error) {
    Arena *arena = arena_create();
    Outfile *file = ARENA_NEW(arena, Outfile, 1);
    const char *copy = arena_text(arena, path, strlen(path));
    *file = (Outfile){.arena = arena, .path = copy, .target = copy, .slot = -1};
    int cause = open_stream(file);
    if (!cause)
        return file;
    cannot_write(file, cause, error);
    release(file);
    return NULL;
}

FILE *outfile_stream(const Outfile *file) {
    return file->stream;
}

const char *outfile_path(const Outfile *file) {
    return file->path;
}

const char *outfile_temporary_path(const Outfile *file) {
    return file->temporary ? file->temporary : file->path;
}

static int close_stream(Outfile *file) {
    int cause = 0;
    // After an earlier failed write there may be nothing left to flush, and errno is still its own.
    if (fflush(file->stream) != 0 || ferror(file->stream))
        cause = errno ? errno : EIO;
    else if (file->temporary && fsync(fileno(file->stream)) != 0 && errno != EINVAL)
        cause = errno;
    if (fclose(file->stream) != 0 && !cause)
        cause = errno;
    return cause;
}

bool outfile_commit(Outfile *file, Error *error) {
    int cause = close_stream(file);
    if (!cause && file->temporary && rename(file->temporary, file->target) != 0)
        cause = errno;
    if (cause) {
        cannot_write(file, cause, error);
        if (file->temporary)
            unlink(file->temporary);
    }
    release(file);
    return !cause;
}

void outfile_discard(Outfile *file) {
    if (!file)
        return;
    fclose(file->stream);
    if (file->temporary)
        unlink(file->temporary);
    release(file);
}

bool outfile_save(const char *path, const void *bytes, size_t size, Error *error) {
    Outfile *file = outfile_open(path, error);
    if (!file)
        return false;
    fwrite(bytes, 1, size, file->stream);
    return outfile_commit(file, error);
}

void outfile_discard_all(void) {
    for (int slot = 0; slot < MOST_OPEN; slot++) {
        const char *temporary = atomic_exchange(&temporaries[slot], NULL);
        if (temporary)
            unlink(temporary);
    }
    void (*tidy)(void) = last_tidy;
    if (tidy)
        tidy();
}

void outfile_also_discard(void (*tidy)(void)) {
    last_tidy = tidy;
}
