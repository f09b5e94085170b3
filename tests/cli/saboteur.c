// Preloaded into the program by sabotage.py. Before main() it reads orders, a line each, from
// standard input: "FAULT N SIGNAL". For each it forks a run that meets that fault, and answers on
// the descriptor in $ANSWERS: "WAIT-STATUS STEPS ALLOCATIONS". Forking spares each run the loading
// of the libraries.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for RTLD_NEXT
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <link.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define NEXT(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

enum { NOBODY = 65534, SECONDS_TO_LIVE = 120 };

typedef struct {
    atomic_long steps, allocations, threads;
} Counts;

static Counts *counts; // NULL until a run starts; shared with the process that answers
static char fault[16];
static long nth, signal_number;

static bool is(const char *name) {
    return !strcmp(fault, name);
}

// A step is a call that needs room on the disk.
static bool step_fails(void) {
    if (!counts || ++counts->steps != nth)
        return false;
    if (is("signal"))
        raise((int)signal_number);
    errno = ENOSPC;
    return is("step");
}

int open(const char *file, int flag, ...) {
    va_list rest;
    va_start(rest, flag);
    int mode = flag & O_CREAT ? va_arg(rest, int) : 0;
    va_end(rest);
    return (flag & O_CREAT) && step_fails() ? -1 : openat(AT_FDCWD, file, flag, mode);
}

int mkdir(const char *path, mode_t mode) {
    return step_fails() ? -1 : mkdirat(AT_FDCWD, path, mode);
}

int link(const char *from, const char *to) {
    return step_fails() ? -1 : linkat(AT_FDCWD, from, AT_FDCWD, to, 0);
}

int rename(const char *old, const char *new) {
    return step_fails() ? -1 : renameat(AT_FDCWD, old, AT_FDCWD, new);
}

int fsync(int fd) {
    (void)fd;
    return step_fails() ? -1 : 0;
}

FILE *tmpfile(void) {
    return is("tmp-full") ? fopen("/dev/full", "w+") : is("tmp-none") ? NULL : NEXT(tmpfile)();
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attr, void *(*start_routine)(void *),
                   void *arg) {
    if (is("thread") && ++counts->threads >= nth)
        return EAGAIN;
    return NEXT(pthread_create)(thread, attr, start_routine, arg);
}

#ifndef SANITIZED
// NOLINTBEGIN(bugprone-reserved-identifier): glibc's own names for its allocator
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t nmemb, size_t size);
void *__libc_realloc(void *ptr, size_t size);
void *__libc_memalign(size_t alignment, size_t size);
// NOLINTEND(bugprone-reserved-identifier)

// FFmpeg's libraries and libx264 do not survive every failed allocation, so theirs are a fault
// apart.
static bool is_in_ffmpeg(void *code) {
    struct dl_find_object object;
    const char *name = _dl_find_object(code, &object) == 0 ? object.dlfo_link_map->l_name : "";
    return strstr(name, "/libav") || strstr(name, "/libx264");
}

static bool fails_for(void *caller, size_t size) {
    if (!size || !counts || is_in_ffmpeg(caller) != is("ffmpeg"))
        return false;
    if (++counts->allocations != nth || !(is("allocation") || is("ffmpeg")))
        return false;
    errno = ENOMEM;
    return true;
}

#define allocation_fails(size) fails_for(__builtin_return_address(0), size)

void *malloc(size_t size) {
    return allocation_fails(size) ? NULL : __libc_malloc(size);
}

void *calloc(size_t nmemb, size_t size) {
    return allocation_fails(nmemb * size) ? NULL : __libc_calloc(nmemb, size);
}

void *realloc(void *ptr, size_t size) {
    return allocation_fails(size) ? NULL : __libc_realloc(ptr, size);
}

void *memalign(size_t alignment, size_t size) {
    return allocation_fails(size) ? NULL : __libc_memalign(alignment, size);
}

void *aligned_alloc(size_t alignment, size_t size) {
    return allocation_fails(size) ? NULL : __libc_memalign(alignment, size);
}

int posix_memalign(void **ptr, size_t alignment, size_t size) {
    *ptr = allocation_fails(size) ? NULL : __libc_memalign(alignment, size);
    return *ptr ? 0 : ENOMEM;
}
#endif

static bool break_pipe(int stream) {
    int ends[2];
    return pipe(ends) == 0 && close(ends[0]) == 0 && dup2(ends[1], stream) == stream;
}

static bool prepare_run(void) {
    alarm(SECONDS_TO_LIVE);
    if (is("size"))
        return setrlimit(RLIMIT_FSIZE, &(struct rlimit){(rlim_t)nth, (rlim_t)nth}) == 0;
    if (is("pipe"))
        return break_pipe((int)nth);
    if (is("user") && geteuid() == 0) // LeakSanitizer needs a process that can be dumped
        return !setgroups(0, NULL) && !setgid(NOBODY) && !setuid(NOBODY) &&
               !prctl(PR_SET_DUMPABLE, 1);
    return true;
}

static bool read_order(void) {
    char line[64] = "";
    if (read(STDIN_FILENO, line, sizeof line - 1) <= 0)
        return false;
    char *rest = strchr(line, ' ');
    snprintf(fault, sizeof fault, "%.*s", (int)(rest - line), line);
    nth = strtol(rest, &rest, 10);
    signal_number = strtol(rest, NULL, 10);
    return true;
}

__attribute__((constructor)) static void serve(void) {
    const char *answers = getenv("ANSWERS");
    if (!answers)
        return;
    unsetenv("LD_PRELOAD"); // a sanitizer starts other programs
    Counts *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    while (read_order()) {
        shared->steps = shared->allocations = shared->threads = 0;
        pid_t run = fork();
        if (run == 0) {
            if (!prepare_run())
                abort();
            counts = shared;
            return;
        }
        int status;
        if (run < 0 || waitpid(run, &status, 0) != run)
            abort();
        dprintf(atoi(answers), "%d %ld %ld\n", status, (long)shared->steps,
                (long)shared->allocations);
    }
    _exit(0);
}
