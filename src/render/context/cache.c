#include "render/context/context.h"

#include "core/base/memory.h"

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>

typedef struct CacheSlot {
    struct CacheSlot *next; // newest first
    uint64_t key;
    void *value; // NULL while it is being made
    void (*destroy)(void *value);
    int holders;
} CacheSlot;

struct Cache {
    pthread_mutex_t lock;
    pthread_cond_t made;
    CacheSlot *entries;
    int spare_count;
};

Cache *cache_create(int spare_count) {
    Cache *cache = memory_alloc(1, sizeof *cache);
    pthread_mutex_init(&cache->lock, NULL);
    pthread_cond_init(&cache->made, NULL);
    cache->spare_count = spare_count;
    return cache;
}

// Destroys all but the newest `kept` of the things that nobody holds.
static void drop_spares(Cache *cache, int kept) {
    for (CacheSlot **link = &cache->entries; *link;) {
        CacheSlot *entry = *link;
        if (entry->holders || kept-- > 0) {
            link = &entry->next;
            continue;
        }
        *link = entry->next;
        entry->destroy(entry->value);
        free(entry);
    }
}

void cache_destroy(Cache *cache) {
    drop_spares(cache, 0);
    assert(!cache->entries); // nothing is still held
    pthread_cond_destroy(&cache->made);
    pthread_mutex_destroy(&cache->lock);
    free(cache);
}

// Called with the lock held, which it lets go of while it works.
static CacheSlot *make_entry(Cache *cache, const CacheRecipe *recipe) {
    drop_spares(cache, 0); // the film has moved on, so their memory is better used for this
    CacheSlot *entry = memory_alloc(1, sizeof *entry);
    *entry = (CacheSlot){cache->entries, recipe->key, NULL, recipe->destroy, 1};
    cache->entries = entry;
    pthread_mutex_unlock(&cache->lock);
    void *value = recipe->create(recipe->user);
    pthread_mutex_lock(&cache->lock);
    entry->value = value;
    pthread_cond_broadcast(&cache->made);
    return entry;
}

const void *cache_hold(Cache *cache, const CacheRecipe *recipe) {
    pthread_mutex_lock(&cache->lock);
    CacheSlot *entry = cache->entries;
    while (entry && entry->key != recipe->key)
        entry = entry->next;
    if (entry)
        entry->holders++;
    else
        entry = make_entry(cache, recipe);
    while (!entry->value)
        pthread_cond_wait(&cache->made, &cache->lock);
    pthread_mutex_unlock(&cache->lock);
    return entry->value;
}

void cache_release(Cache *cache, const void *value) {
    if (!value)
        return;
    pthread_mutex_lock(&cache->lock);
    for (CacheSlot *entry = cache->entries; entry; entry = entry->next)
        entry->holders -= entry->value == value;
    drop_spares(cache, cache->spare_count);
    pthread_mutex_unlock(&cache->lock);
}
