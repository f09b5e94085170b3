#include "render/context/context.h"

#include "core/base/memory.h"

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/queue.h>

enum { BUCKET_BITS = 10 };

typedef struct CacheSlot {
    LIST_ENTRY(CacheSlot) by_key, by_value;
    TAILQ_ENTRY(CacheSlot) spare;
    CacheRecipe recipe; // without its `user`
    void *value;        // NULL while it is being made
    int holders;
    size_t bytes; // while it is spare
} CacheSlot;

LIST_HEAD(CacheBucket, CacheSlot);

struct Cache {
    pthread_mutex_t lock;
    pthread_cond_t made;
    struct CacheBucket by_key[1 << BUCKET_BITS], by_value[1 << BUCKET_BITS];
    TAILQ_HEAD(, CacheSlot) spares; // those that nobody holds, from the least lately used
    int count, spare_count, most_spares;
    size_t spare_bytes, room;
};

static unsigned bucket_of(uint64_t number) {
    return (unsigned)(number * 0x9e3779b97f4a7c15U >> (64 - BUCKET_BITS));
}

Cache *cache_create(int spare_count, size_t room) {
    Cache *cache = memory_alloc(1, sizeof *cache);
    pthread_mutex_init(&cache->lock, NULL);
    pthread_cond_init(&cache->made, NULL);
    TAILQ_INIT(&cache->spares);
    cache->most_spares = spare_count;
    cache->room = room;
    return cache;
}

static void take_spare(Cache *cache, CacheSlot *slot) {
    TAILQ_REMOVE(&cache->spares, slot, spare);
    cache->spare_count--;
    cache->spare_bytes -= slot->bytes;
}

// Until there are no more than `kept`, or they fit in `room`.
static void drop_spares(Cache *cache, int kept, size_t room) {
    for (CacheSlot *slot = TAILQ_FIRST(&cache->spares), *next;
         slot && cache->spare_count > kept && cache->spare_bytes >= room; slot = next) {
        next = TAILQ_NEXT(slot, spare);
        take_spare(cache, slot);
        LIST_REMOVE(slot, by_key);
        LIST_REMOVE(slot, by_value);
        cache->count--;
        slot->recipe.destroy(slot->value);
        free(slot);
    }
}

void cache_destroy(Cache *cache) {
    drop_spares(cache, 0, 0);
    assert(!cache->count); // nothing is still held
    pthread_cond_destroy(&cache->made);
    pthread_mutex_destroy(&cache->lock);
    free(cache);
}

// Called with the lock held, which it lets go of while it works.
static CacheSlot *make_slot(Cache *cache, const CacheRecipe *recipe) {
    drop_spares(cache, 0, cache->room); // the film has moved on, so this is a better use of memory
    CacheSlot *slot = memory_alloc(1, sizeof *slot);
    *slot = (CacheSlot){.recipe = *recipe, .holders = 1};
    slot->recipe.user = NULL;
    LIST_INSERT_HEAD(&cache->by_key[bucket_of(recipe->key)], slot, by_key);
    cache->count++;
    pthread_mutex_unlock(&cache->lock);
    void *value = recipe->create(recipe->user);
    pthread_mutex_lock(&cache->lock);
    slot->value = value;
    LIST_INSERT_HEAD(&cache->by_value[bucket_of((uintptr_t)value)], slot, by_value);
    pthread_cond_broadcast(&cache->made);
    return slot;
}

const void *cache_hold(Cache *cache, const CacheRecipe *recipe) {
    pthread_mutex_lock(&cache->lock);
    CacheSlot *slot = LIST_FIRST(&cache->by_key[bucket_of(recipe->key)]);
    while (slot && slot->recipe.key != recipe->key)
        slot = LIST_NEXT(slot, by_key);
    if (!slot)
        slot = make_slot(cache, recipe);
    else if (slot->holders++ == 0)
        take_spare(cache, slot);
    while (!slot->value)
        pthread_cond_wait(&cache->made, &cache->lock);
    pthread_mutex_unlock(&cache->lock);
    return slot->value;
}

void cache_release(Cache *cache, const void *value) {
    if (!value)
        return;
    pthread_mutex_lock(&cache->lock);
    CacheSlot *slot = LIST_FIRST(&cache->by_value[bucket_of((uintptr_t)value)]);
    while (slot->value != value)
        slot = LIST_NEXT(slot, by_value);
    if (--slot->holders == 0) {
        slot->bytes = cache->room ? sizeof *slot + slot->recipe.bytes(value) : 0;
        TAILQ_INSERT_TAIL(&cache->spares, slot, spare);
        cache->spare_count++;
        cache->spare_bytes += slot->bytes;
        drop_spares(cache, cache->most_spares, cache->room);
    }
    pthread_mutex_unlock(&cache->lock);
}

RenderCaches render_caches_create(int light_count, size_t room) {
    return (RenderCaches){cache_create(1 + light_count, room / 2), cache_create(1, room / 16),
                          cache_create(2, room / 4), cache_create(0, room / 16 * 3)};
}

void render_caches_destroy(const RenderCaches *caches) {
    cache_destroy(caches->takes);
    cache_destroy(caches->keyframes); // first, as they hold the next
    cache_destroy(caches->traced);
    cache_destroy(caches->id_readings);
}
