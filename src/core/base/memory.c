#include "core/base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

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

static size_t total_bytes(size_t count, size_t size) {
    if (size && count > SIZE_MAX / 2 / size)
        memory_exhausted();
    return count * size;
}

void *memory_alloc(size_t count, size_t size) {
    size_t bytes = (total_bytes(count, size) / CACHE_LINE + 1) * CACHE_LINE;
    void *block = aligned_alloc(CACHE_LINE, bytes);
    if (!block)
        memory_exhausted();
    return memset(block, 0, bytes);
}

void *memory_grow(void *items, size_t *capacity, size_t needed, size_t size) {
    if (items && needed <= *capacity)
        return items;
    size_t doubled = *capacity < 8 ? 16 : *capacity * 2;
    *capacity = needed > doubled ? needed : doubled;
    void *grown = realloc(items, total_bytes(*capacity, size) + 1);
    if (!grown)
        memory_exhausted();
    return grown;
}
