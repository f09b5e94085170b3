#include "core/base/arena.h"

#include "core/base/memory.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_BYTES = 64 << 10 };

typedef struct ArenaBlock {
    struct ArenaBlock *previous;
    size_t used, capacity;
    alignas(max_align_t) unsigned char bytes[];
} ArenaBlock;

struct Arena {
    ArenaBlock *newest;
};

Arena *arena_create(void) {
    return memory_alloc(1, sizeof(Arena));
}

void arena_destroy(Arena *arena) {
    if (!arena)
        return;
    while (arena->newest) {
        ArenaBlock *block = arena->newest;
        arena->newest = block->previous;
        free(block);
    }
    free(arena);
}

void arena_absorb(Arena *arena, Arena *other) {
    while (other->newest) {
        ArenaBlock *block = other->newest;
        other->newest = block->previous;
        block->previous = arena->newest;
        arena->newest = block;
    }
    free(other);
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    if (size && count > SIZE_MAX / 4 / size)
        memory_exhausted();
    const size_t alignment = alignof(max_align_t);
    size_t bytes = (count * size + alignment - 1) / alignment * alignment;
    ArenaBlock *block = arena->newest;
    if (!block || block->capacity - block->used < bytes) {
        size_t capacity = bytes > BLOCK_BYTES ? bytes : BLOCK_BYTES;
        block = memory_alloc(1, sizeof(ArenaBlock) + capacity);
        block->previous = arena->newest;
        block->capacity = capacity;
        arena->newest = block;
    }
    block->used += bytes;
    return block->bytes + block->used - bytes;
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size) {
    void *copy = arena_alloc(arena, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

char *arena_text(Arena *arena, const char *text, size_t length) {
    return memcpy(arena_alloc(arena, length + 1, 1), text, length);
}

char *arena_format_list(Arena *arena, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    size_t bytes = length < 0 ? 1 : (size_t)length + 1;
    char *text = arena_alloc(arena, bytes, 1);
    vsnprintf(text, bytes, format, arguments);
    return text;
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_format_list(arena, format, arguments);
    va_end(arguments);
    return text;
}
