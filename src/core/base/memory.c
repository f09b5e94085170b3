#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for fopencookie
#include "core/base/memory.h"

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { CACHE_LINE = 64 };

static void (*exhaustion_handler)(void);

void memory_on_exhaustion(void (*handler)(void)) {
    exhaustion_handler = handler;
}

_Noreturn void memory_exhausted(void) {
    if (exhaustion_handler)
        exhaustion_handler();
    abort();
}

void memory_check_errno(int cause) {
    if (cause == ENOMEM)
        memory_exhausted();
}

void *memory_checked(void *block) {
    if (!block)
        memory_exhausted();
    return block;
}

static size_t total_bytes(size_t count, size_t size) {
    if (size && count > SIZE_MAX / 2 / size)
        memory_exhausted();
    return count * size;
}

void *memory_alloc(size_t count, size_t size) {
    size_t bytes = (total_bytes(count, size) / CACHE_LINE + 1) * CACHE_LINE;
    return memset(memory_checked(aligned_alloc(CACHE_LINE, bytes)), 0, bytes);
}

void *memory_grow(void *items, size_t *capacity, size_t needed, size_t size) {
    if (items && needed <= *capacity)
        return items;
    size_t doubled = *capacity < 8 ? 16 : *capacity * 2;
    *capacity = needed > doubled ? needed : doubled;
    return memory_checked(realloc(items, total_bytes(*capacity, size) + 1));
}

void memory_trim(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

typedef struct {
    char **bytes;
    size_t *size, capacity;
} MemorySink;

static ssize_t sink_write(void *cookie, const char *bytes, size_t size) {
    MemorySink *sink = cookie;
    *sink->bytes = memory_grow(*sink->bytes, &sink->capacity, *sink->size + size + 1, 1);
    memcpy(*sink->bytes + *sink->size, bytes, size);
    (*sink->bytes)[ *sink->size += size] = '\0';
    return (ssize_t)size;
}

static int sink_close(void *cookie) {
    free(cookie);
    return 0;
}

FILE *memory_stream(char **bytes, size_t *size) {
    *bytes = memory_alloc(1, 1);
    *size = 0;
    MemorySink *sink = memory_alloc(1, sizeof *sink);
    *sink = (MemorySink){bytes, size, 1};
    return memory_checked(
        fopencookie(sink, "w", (cookie_io_functions_t){.write = sink_write, .close = sink_close}));
}
