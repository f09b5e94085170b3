#include "core/base/outfile.h"

#include "core/base/arena.h"
#include "core/base/memory.h"
#include "core/base/pending.h"

#include <errno.h>
#include <limits.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

struct Outfile {
    Arena *arena; // holds this and its path
    const char *path;
    Pending *pending; // NULL when the target is written directly
    FILE *stream;
};

typedef struct {
    dev_t device;
    ino_t inode;
} Input;

static Input *inputs;
static size_t input_count, input_capacity;
static atomic_bool any_opened;

static bool is_input(const struct stat *status) {
    for (size_t i = 0; i < input_count; i++)
        if (inputs[i].device == status->st_dev && inputs[i].inode == status->st_ino)
            return true;
    return false;
}

void outfile_forget_inputs(void) {
    input_count = 0;
}

void outfile_protect(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || is_input(&status))
        return;
    inputs = memory_grow(inputs, &input_capacity, input_count + 1, sizeof *inputs);
    inputs[input_count++] = (Input){status.st_dev, status.st_ino};
}

static bool cannot_write(const char *path, int cause, Error *error) {
    memory_check_errno(cause);
    return error_set(error, "cannot write %s: %s", path,
                     cause == EEXIST ? "two outputs have this name" : strerror(cause));
}

// Where the last link leads, whether or not anything is there.
static char *follow_links(Arena *arena, const char *path) {
    char *target = arena_text(arena, path, strlen(path)), next[PATH_MAX];
    ssize_t length;
    for (int i = 0; i < MOST_LINKS && (length = readlink(target, next, sizeof next)) > 0; i++) {
        const char *slash = strrchr(target, '/');
        int kept = slash && next[0] != '/' ? (int)(slash + 1 - target) : 0;
        target = arena_format(arena, "%.*s%.*s", kept, target, (int)length, next);
    }
    return target;
}

// Whether the nearest folder above `path` that exists takes new entries: 0 or an errno value.
static int check_folder(const char *path) {
    Arena *arena = arena_create();
    char *folder = follow_links(arena, path);
    int cause = ENOENT;
    for (char *slash = folder; cause == ENOENT && slash;) {
        slash = strrchr(folder, '/');
        if (slash)
            *slash = '\0';
        cause = access(!slash ? "." : *folder ? folder : "/", W_OK | X_OK) == 0 ? 0 : errno;
    }
    arena_destroy(arena);
    return cause;
}

// `old` gets a mode of 0 when nothing is there.
static bool check_target(const char *path, struct stat *old, Error *error) {
    *old = (struct stat){0};
    if (!*path)
        return cannot_write(path, ENOENT, error);
    if (path[strlen(path) - 1] == '/')
        return cannot_write(path, EISDIR, error);
    if (stat(path, old) != 0)
        return errno == ENOENT || cannot_write(path, errno, error);
    if (S_ISDIR(old->st_mode))
        return cannot_write(path, EISDIR, error);
    if (is_input(old))
        return error_set(error, "cannot write %s: it is an input of this command", path);
    return access(path, W_OK) == 0 || cannot_write(path, errno, error);
}

static bool is_written_directly(const struct stat *old) {
    return old->st_mode && !S_ISREG(old->st_mode);
}

bool outfile_check(const char *path, Error *error) {
    struct stat old;
    if (!check_target(path, &old, error))
        return false;
    int cause = is_written_directly(&old) ? 0 : check_folder(path);
    return !cause || cannot_write(path, cause, error);
}

// Returns 0 or an errno value, as close_stream() does.
static int open_stream(Outfile *file, PendingKind kind, const struct stat *old) {
    if (is_written_directly(old)) {
        file->stream = fopen(file->path, "wb");
        return file->stream ? 0 : errno;
    }
    int descriptor;
    int cause =
        pending_start(follow_links(file->arena, file->path), kind, &file->pending, &descriptor);
    if (cause)
        return cause;
    if (old->st_mode)
        (void)fchmod(descriptor, old->st_mode & 0777); // some file systems have no modes
    file->stream = memory_checked(fdopen(descriptor, "wb"));
    return 0;
}

static Outfile *open_as(const char *path, PendingKind kind, Error *error) {
    struct stat old;
    if (!check_target(path, &old, error))
        return NULL;
    any_opened = true;
    Arena *arena = arena_create();
    Outfile *file = ARENA_NEW(arena, Outfile, 1);
    *file = (Outfile){.arena = arena, .path = arena_text(arena, path, strlen(path))};
    int cause = open_stream(file, kind, &old);
    if (!cause)
        return file;
    cannot_write(path, cause, error);
    arena_destroy(arena);
    return NULL;
}

Outfile *outfile_open(const char *path, Error *error) {
    return open_as(path, PENDING_OUTPUT, error);
}

Outfile *outfile_open_apart(const char *path, Error *error) {
    return open_as(path, PENDING_APART, error);
}

bool outfile_any_opened(void) {
    return any_opened;
}

FILE *outfile_stream(const Outfile *file) {
    return file->stream;
}

const char *outfile_path(const Outfile *file) {
    return file->path;
}

const char *outfile_temporary_path(const Outfile *file) {
    return file->pending ? pending_path(file->pending) : file->path;
}

static int close_stream(Outfile *file) {
    // The errno of an earlier failed write is long gone, so it is tried again to learn the cause.
    bool failed = ferror(file->stream);
    if (failed)
        fputc('\0', file->stream);
    int cause = fflush(file->stream) != 0 ? errno : failed ? EIO : 0;
    if (!cause && file->pending && fsync(fileno(file->stream)) != 0 && errno != EINVAL)
        cause = errno;
    if (fclose(file->stream) != 0 && !cause)
        cause = errno;
    return cause;
}

bool outfile_commit(Outfile *file, Error *error) {
    int cause = close_stream(file);
    if (file->pending && cause)
        pending_drop(file->pending);
    else if (file->pending)
        cause = pending_finish(file->pending);
    if (cause)
        cannot_write(file->path, cause, error);
    arena_destroy(file->arena);
    return !cause;
}

void outfile_discard(Outfile *file) {
    if (!file)
        return;
    fclose(file->stream);
    if (file->pending)
        pending_drop(file->pending);
    arena_destroy(file->arena);
}

bool outfile_save(const char *path, const void *bytes, size_t size, Error *error) {
    Outfile *file = outfile_open(path, error);
    if (!file)
        return false;
    fwrite(bytes, 1, size, file->stream);
    return outfile_commit(file, error);
}

bool outfile_remove(const char *path, Error *error) {
    Pending *pending;
    int descriptor, cause = pending_start(path, PENDING_REMOVAL, &pending, &descriptor);
    if (!cause) {
        close(descriptor);
        cause = pending_finish(pending);
    }
    return !cause || error_set(error, "cannot remove %s: %s", path, strerror(cause));
}
