// Allocation that never returns NULL, so callers carry no failure paths for it.
#pragma once

#include <stddef.h>
#include <stdio.h>

// Installs what runs when memory is exhausted. It must not return. The default aborts.
void memory_on_exhaustion(void (*handler)(void));
// For a library that reports its own failed allocation.
_Noreturn void memory_exhausted(void);
// Does the same if `cause`, an errno value, is ENOMEM.
void memory_check_errno(int cause);
// Returns `block`, unless a library failed to allocate it.
void *memory_checked(void *block);

// Zeroed, and aligned to a cache line. Release with free().
void *memory_alloc(size_t count, size_t size);

// Returns `items` with room for at least `needed` of them, doubling `*capacity` as it must.
// Added room is not zeroed, and has only malloc's alignment.
void *memory_grow(void *items, size_t *capacity, size_t needed, size_t size);

// Gives freed memory back to the system, where the heap would hold on to it.
void memory_trim(void);

// As open_memstream(), but no write can fail. glibc's drops bytes without setting ferror().
FILE *memory_stream(char **bytes, size_t *size);

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
