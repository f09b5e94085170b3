// Stands in front of the C library's allocator, so that a failed allocation ends the program in
// good order wherever it happens. Libraries cannot be left to report their own: some crash, some
// exit, and a memory stream drops bytes in silence.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for RTLD_NEXT
#include "cli/support/signals.h"

#include <stdlib.h>

// A sanitizer has an allocator of its own. Before glibc 2.34, dlsym() itself allocates.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || !defined(__GLIBC__)
#define LEAVE_ALONE
#elif !__GLIBC_PREREQ(2, 34)
#define LEAVE_ALONE
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer) ||                         \
    __has_feature(memory_sanitizer)
#define LEAVE_ALONE
#endif
#endif

#ifndef LEAVE_ALONE
#include <dlfcn.h>
#include <errno.h>
#include <malloc.h>

static struct {
    void *(*malloc)(size_t);
    void *(*calloc)(size_t, size_t);
    void *(*realloc)(void *, size_t);
    void *(*aligned_alloc)(size_t, size_t);
    void *(*memalign)(size_t, size_t);
    int (*posix_memalign)(void **, size_t, size_t);
} next;

// The first allocation comes before any thread.
static void find_next(void) {
    if (next.malloc)
        return;
    next.malloc = dlsym(RTLD_NEXT, "malloc");
    next.calloc = dlsym(RTLD_NEXT, "calloc");
    next.realloc = dlsym(RTLD_NEXT, "realloc");
    next.aligned_alloc = dlsym(RTLD_NEXT, "aligned_alloc");
    next.memalign = dlsym(RTLD_NEXT, "memalign");
    next.posix_memalign = dlsym(RTLD_NEXT, "posix_memalign");
}

static void *checked(void *block, size_t size) {
    if (!block && size)
        exit_out_of_memory();
    return block;
}

void *malloc(size_t size) {
    find_next();
    return checked(next.malloc(size), size);
}

void *calloc(size_t nmemb, size_t size) {
    find_next();
    return checked(next.calloc(nmemb, size), nmemb ? size : 0);
}

void *realloc(void *ptr, size_t size) {
    find_next();
    return checked(next.realloc(ptr, size), size);
}

void *aligned_alloc(size_t alignment, size_t size) {
    find_next();
    return checked(next.aligned_alloc(alignment, size), size);
}

void *memalign(size_t alignment, size_t size) {
    find_next();
    return checked(next.memalign(alignment, size), size);
}

int posix_memalign(void **ptr, size_t alignment, size_t size) {
    find_next();
    int cause = next.posix_memalign(ptr, alignment, size);
    if (cause == ENOMEM)
        exit_out_of_memory();
    return cause;
}
#endif
