#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for MAP_ANONYMOUS
#include "cli/support/session.h"

#include "core/base/hash.h"
#include "core/base/limits.h"
#include "core/base/memory.h"
#include "core/base/outfile.h"
#include "load/source/source.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

// Files are polled by name, which follows renames and links, and works on network disks.
static const struct timespec POLL = {0, 20000000};
// Seconds for which a file's times may fail to tell two saves apart: FAT rounds them to 2.
enum { TIME_GRAIN = 3 };

typedef struct {
    uint64_t status, contents; // hashes
    time_t changed_at;         // by this machine's clock
} FileStamp;

typedef struct {
    Arena *arena;
    Names paths;
    FileStamp *stamps; // by path
    size_t capacity;
    uint64_t *taken; // a hash of the stamps as they were first taken
} Watched;

static uint64_t hash_status(const char *path, bool *is_readable) {
    struct stat status;
    bool exists = stat(path, &status) == 0;
    // A sound file may be larger, but then takes too long to save for its times to miss a change.
    *is_readable = exists && S_ISREG(status.st_mode) && status.st_size <= LIMIT_FILE_BYTES;
    if (!exists || !S_ISREG(status.st_mode))
        return exists ? status.st_mode : 0;
    const int64_t facts[] = {(int64_t)status.st_ino, status.st_size,        status.st_mtim.tv_sec,
                             status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    return hash_bytes(0, facts, sizeof facts);
}

static uint64_t hash_contents(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return 0;
    char block[BUFSIZ];
    uint64_t hash = 0;
    while (!feof(file) && !ferror(file))
        hash = hash_bytes(hash, block, fread(block, 1, sizeof block, file));
    fclose(file);
    return hash;
}

// Returns whether the file has changed. Its contents are read only until one reading has been
// taken a whole grain after its last change.
static bool restamp(FileStamp *overlay, const char *path) {
    bool is_readable;
    time_t now = time(NULL);
    uint64_t status = hash_status(path, &is_readable);
    if (status == overlay->status && !overlay->changed_at)
        return false;
    FileStamp fresh = {status, is_readable ? hash_contents(path) : 0, now};
    if (fresh.status != overlay->status || fresh.contents != overlay->contents) {
        *overlay = fresh;
        return true;
    }
    if (now - overlay->changed_at > TIME_GRAIN)
        overlay->changed_at = 0;
    return false;
}

// A file is stamped before the run reads it, so no save can fall between the two unnoticed.
static void add_file(void *user, const char *path) {
    Watched *watched = user;
    outfile_protect(path);
    if (names_find(&watched->paths, path) >= 0)
        return;
    int index =
        names_add(&watched->paths, watched->arena, arena_format(watched->arena, "%s", path));
    watched->stamps =
        memory_grow(watched->stamps, &watched->capacity, (size_t)index + 1, sizeof(FileStamp));
    watched->stamps[index] = (FileStamp){0};
    restamp(&watched->stamps[index], path);
    *watched->taken = hash_bytes(*watched->taken ^ watched->stamps[index].status,
                                 &watched->stamps[index].contents, sizeof(uint64_t));
}

static void release(Watched *watched) {
    free(watched->stamps);
    arena_destroy(watched->arena);
}

// One of the files that have changed since the last call, or NULL.
static const char *changed_file(Watched *watched) {
    const char *changed = NULL;
    for (int i = 0; i < watched->paths.count; i++)
        if (restamp(&watched->stamps[i], watched->paths.names[i]))
            changed = watched->paths.names[i];
    return changed;
}

// An editor saves in several steps, so this goes on until a whole poll has seen no more. A child
// whose `parent` has been killed ends here.
static void wait_for_save(const Session *session, Watched *watched, pid_t parent) {
    session_note(session, "Watching %d file%s; Ctrl-C stops", watched->paths.count,
                 plural(watched->paths.count));
    for (const char *saved = NULL; !parent || getppid() == parent; nanosleep(&POLL, NULL)) {
        const char *changed = changed_file(watched);
        if (saved && !changed) {
            session_note(session, "\n%s changed", saved);
            return;
        }
        saved = saved ? saved : changed;
    }
    _exit(EXIT_FAILURE);
}

static _Noreturn void make_runs(const Options *options, WatchRun *run, const void *user,
                                uint64_t *taken, pid_t parent) {
    int64_t room =
        options->memory ? options->memory : budget_usual(session_thread_count(options), 0);
    RenderCaches caches = render_caches_create(0, (size_t)room);
    for (;;) {
        Watched watched = {.arena = arena_create(), .taken = taken};
        Session session = {*options, arena_create(), .caches = &caches};
        *taken = 0;
        outfile_forget_inputs();
        source_observe((SourceObserver){add_file, &watched});
        run(&session, user);
        session_close(&session);
        wait_for_save(&(Session){.options = *options}, &watched, parent);
        release(&watched);
    }
}

// After a child has ended: waits for a save, unless one has come since its run read the film.
static void wait_after_failure(const Options *options, uint64_t taken_by_run) {
    uint64_t taken = 0;
    Watched watched = {.arena = arena_create(), .taken = &taken};
    Session loading = {*options, .arena = arena_create()};
    Report report = {0};
    source_observe((SourceObserver){add_file, &watched});
    session_load(&loading, &report);
    report_release(&report);
    session_close(&loading);
    if (taken == taken_by_run)
        wait_for_save(&loading, &watched, 0);
    release(&watched);
}

// A child's end, and those that ask this process to stop.
static sigset_t awaited_signals(void) {
    static const int NUMBERS[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP};
    sigset_t set;
    sigemptyset(&set);
    for (int i = 0; i < COUNT_OF(NUMBERS); i++) {
        struct sigaction action;
        if (sigaction(NUMBERS[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&set, NUMBERS[i]);
    }
    return set;
}

// Passes on a signal to stop, so that the run removes its unfinished files first. Returns that
// signal, or SIGPIPE when the output's reader has gone, or 0.
static int wait_for_run(pid_t child, const sigset_t *awaited) {
    int status = 0, stop = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        int number;
        if (sigwait(awaited, &number) == 0 && number != SIGCHLD) {
            stop = number;
            kill(child, number);
        }
    }
    if (stop || !WIFSIGNALED(status))
        return stop;
    int number = WTERMSIG(status);
    if (number == SIGPIPE || sigismember(awaited, number))
        return number;
    fprintf(stderr, "dowel: the run ended with signal %d\n", number);
    return 0;
}

// As fork(), but the parent returns only when the child has ended.
static pid_t fork_run(void) {
    signal(SIGCHLD, SIG_DFL);
    sigset_t awaited = awaited_signals(), before;
    pthread_sigmask(SIG_BLOCK, &awaited, &before);
    pid_t child = fork();
    int stop = child > 0 ? wait_for_run(child, &awaited) : 0;
    if (stop) {
        signal(stop, SIG_DFL);
        raise(stop);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return child;
}

void watch_runs(const Options *options, WatchRun *run, const void *user, Error *error) {
    uint64_t *taken =
        mmap(NULL, sizeof *taken, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (taken == MAP_FAILED) // NOLINT(performance-no-int-to-ptr): the system's own constant
        memory_exhausted();
    pid_t parent = getpid(), child;
    while ((child = fork_run()) > 0)
        wait_after_failure(options, *taken);
    if (child == 0)
        make_runs(options, run, user, taken, parent);
    error_set(error, "cannot start a run: %s", strerror(errno));
}
