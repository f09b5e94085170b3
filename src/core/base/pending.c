#include "core/base/pending.h"

#include "core/base/memory.h"
#include "core/base/temp_dir.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <unistd.h>

struct Pending {
    Pending *next;
    PendingKind kind;
    TempDir *temp_dir;
    size_t folder_length; // with its slash; the three paths begin alike
    char *target, *temporary;
    char *backup;   // a second name for the earlier file, while several are moved
    bool backed_up; // there is one
    bool is_new;    // there was no earlier file
    char paths[];
};

// A signal handler takes the lock too. So its holder blocks signals, and neither allocates nor
// frees: the handler may have interrupted the allocator.
static atomic_flag locked = ATOMIC_FLAG_INIT;
static Pending *writing, *held, **held_end = &held;
static bool holding;

static sigset_t lock(void) {
    static const struct timespec MOMENT = {0, 50000};
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    while (atomic_flag_test_and_set(&locked))
        pselect(0, NULL, NULL, NULL, &MOMENT, NULL);
    return before;
}

static void unlock(sigset_t before) {
    atomic_flag_clear(&locked);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

// Its temporary path is at first that of the folder alone.
static Pending *allocate(const char *target, PendingKind kind) {
    size_t room = strlen(target) + TEMP_DIR_NAME_BYTES;
    Pending *pending = memory_alloc(1, sizeof *pending + 3 * room);
    const char *slash = strrchr(target, '/');
    pending->kind = kind;
    pending->folder_length = slash ? (size_t)(slash + 1 - target) : 0;
    pending->target = memcpy(pending->paths, target, strlen(target) + 1);
    pending->temporary = memcpy(pending->paths + room, target, pending->folder_length);
    pending->backup = memcpy(pending->paths + 2 * room, target, pending->folder_length);
    return pending;
}

static int create_file(Pending *pending, int *descriptor) {
    const char *name = pending->target + pending->folder_length;
    for (const Pending *other = writing; other && pending->kind != PENDING_APART;
         other = other->next)
        if (other->temp_dir == pending->temp_dir &&
            !strcmp(other->target + other->folder_length, name))
            return EEXIST;
    do {
        temp_dir_name_file(pending->temp_dir, pending->temporary + pending->folder_length);
        *descriptor = open(pending->temporary, O_WRONLY | O_CREAT | O_EXCL, 0666);
    } while (*descriptor < 0 && errno == EEXIST);
    return *descriptor < 0 ? errno : 0;
}

int pending_start(const char *target, PendingKind kind, Pending **started, int *descriptor) {
    Pending *pending = allocate(target, kind);
    sigset_t before = lock();
    int cause = temp_dir_enter(pending->temporary, &pending->temp_dir);
    if (!cause && (cause = create_file(pending, descriptor)))
        temp_dir_leave(pending->temp_dir);
    bool is_first = !cause && !temp_dir_is_shared(pending->temp_dir);
    if (!cause) {
        pending->next = writing;
        *started = writing = pending;
    }
    unlock(before);
    if (is_first && kind != PENDING_APART)
        stale_files_sweep(pending->folder_length ? pending->backup
                                                 : "."); // as yet the folder's path
    if (cause)
        free(pending);
    return cause;
}

const char *pending_path(const Pending *pending) {
    return pending->temporary;
}

static void take_out(Pending *pending) {
    Pending **link = &writing;
    while (*link != pending)
        link = &(*link)->next;
    *link = pending->next;
    pending->next = NULL;
}

static void clear_away(const Pending *list) {
    for (const Pending *pending = list; pending; pending = pending->next) {
        if (pending->temporary)
            unlink(pending->temporary);
        if (pending->backed_up)
            unlink(pending->backup);
        temp_dir_leave(pending->temp_dir);
    }
}

static int move(Pending *pending) {
    if (pending->kind == PENDING_REMOVAL)
        return unlink(pending->target) == 0 || errno == ENOENT ? 0 : errno;
    if (rename(pending->temporary, pending->target) != 0)
        return errno;
    pending->temporary = NULL;
    return 0;
}

int pending_finish(Pending *pending) {
    sigset_t before = lock();
    take_out(pending);
    bool waits = holding && pending->kind != PENDING_APART;
    int cause = waits ? 0 : move(pending);
    if (waits) {
        *held_end = pending;
        held_end = &pending->next;
    } else {
        clear_away(pending);
    }
    unlock(before);
    if (!waits)
        free(pending);
    return cause;
}

void pending_drop(Pending *pending) {
    sigset_t before = lock();
    take_out(pending);
    clear_away(pending);
    unlock(before);
    free(pending);
}

void pending_hold(void) {
    sigset_t before = lock();
    holding = true;
    unlock(before);
}

// A file system without hard links is no failure, but there a move cannot be undone.
static int back_up(Pending *pending) {
    do {
        temp_dir_name_file(pending->temp_dir, pending->backup + pending->folder_length);
        pending->backed_up = link(pending->target, pending->backup) == 0;
    } while (!pending->backed_up && errno == EEXIST);
    if (pending->backed_up)
        return 0;
    pending->is_new = errno == ENOENT;
    return errno == ENOSPC || errno == EDQUOT || errno == EIO ? errno : 0;
}

static void undo_move(const Pending *pending) {
    if (pending->backed_up)
        (void)rename(pending->backup, pending->target); // there is nothing else to try
    else if (pending->is_new)
        unlink(pending->target);
}

// Returns the one that failed, or NULL.
static const Pending *move_held(int *cause) {
    for (Pending *pending = held; pending && held->next; pending = pending->next)
        if ((*cause = back_up(pending)))
            return pending;
    for (Pending *pending = held; pending; pending = pending->next) {
        if (!(*cause = move(pending)))
            continue;
        for (const Pending *moved = held; moved != pending; moved = moved->next)
            undo_move(moved);
        return pending;
    }
    return NULL;
}

// Returns the list, to be freed once the lock is let go.
static Pending *stop_holding(void) {
    Pending *list = held;
    clear_away(list);
    held = NULL;
    held_end = &held;
    holding = false;
    return list;
}

static void free_list(Pending *list) {
    for (Pending *next; list; list = next) {
        next = list->next;
        free(list);
    }
}

bool pending_publish(Error *error) {
    int cause = 0;
    sigset_t before = lock();
    const Pending *failed = move_held(&cause);
    Pending *list = stop_holding();
    unlock(before);
    if (failed)
        error_set(error, "cannot %s %s: %s", failed->kind == PENDING_REMOVAL ? "remove" : "write",
                  failed->target, strerror(cause));
    free_list(list);
    return !cause;
}

void pending_drop_held(void) {
    sigset_t before = lock();
    Pending *list = stop_holding();
    unlock(before);
    free_list(list);
}

void pending_abandon(void) {
    lock();
    clear_away(writing);
    clear_away(held);
}
