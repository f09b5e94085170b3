// A thread-safe, reference-counted cache of what is costly to make, such as meshes and shadow maps.
// Each value is made once, kept while it is held, and for a short while after.
#pragma once

#include <stdint.h>

typedef struct Cache Cache;

typedef struct {
    uint64_t key; // a hash of all that the thing depends on
    void *(*create)(const void *user);
    void (*destroy)(void *value);
    const void *user;
} CacheRecipe;

// Keeps at most `spare_count` things that nobody holds.
Cache *cache_create(int spare_count);
void cache_destroy(Cache *cache);

// Waits if another thread is making the same thing.
const void *cache_hold(Cache *cache, const CacheRecipe *recipe);
// `value` may be NULL.
void cache_release(Cache *cache, const void *value);
