// A hash table with chaining. Entries are only ever added at the head of a chain, so readers take
// no lock.
#include "render/gi/memo.h"

#include "core/base/memory.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { SLAB_ENTRIES = 512, BEING_FILLED = 0 };

typedef struct MemoEntry {
    struct MemoEntry *next;
    NodeKey key;
    atomic_uint generation; // the memo's when it was filled, or BEING_FILLED
    double value[];
} MemoEntry;

struct NodeMemo {
    _Atomic(MemoEntry *) *chains;
    uint32_t mask;
    unsigned generation;
    size_t entry_size;
    MemoFill *fill;
    const void *user;
    // The lock guards what follows, and additions to the chains.
    pthread_mutex_t lock;
    pthread_cond_t filled;
    atomic_int waiters;
    char **slabs;
    size_t slab_count, slab_capacity, count;
};

NodeMemo *memo_create(size_t value_size, int expected, MemoFill *fill, const void *user) {
    NodeMemo *memo = memory_alloc(1, sizeof *memo);
    while (memo->mask < (uint32_t)expected)
        memo->mask = 2 * memo->mask + 1;
    memo->chains = memory_alloc(memo->mask + 1, sizeof *memo->chains);
    memo->entry_size = sizeof(MemoEntry) + (value_size + 7) / 8 * 8;
    memo->generation = 1;
    memo->fill = fill;
    memo->user = user;
    pthread_mutex_init(&memo->lock, NULL);
    pthread_cond_init(&memo->filled, NULL);
    return memo;
}

void memo_destroy(NodeMemo *memo) {
    if (!memo)
        return;
    for (size_t i = 0; i < memo->slab_count; i++)
        free(memo->slabs[i]);
    pthread_mutex_destroy(&memo->lock);
    pthread_cond_destroy(&memo->filled);
    free(memo->slabs);
    free(memo->chains);
    free(memo);
}

size_t memo_bytes(const NodeMemo *memo) {
    return (memo->mask + 1) * sizeof *memo->chains +
           memo->slab_count * SLAB_ENTRIES * memo->entry_size;
}

void memo_clear(NodeMemo *memo) {
    for (uint32_t i = 0; memo->count && i <= memo->mask; i++)
        atomic_init(&memo->chains[i], NULL);
    memo->count = 0;
}

void memo_expire(NodeMemo *memo, int most) {
    if (memo->count > (size_t)most || ++memo->generation == BEING_FILLED) {
        memo_clear(memo);
        memo->generation = 1;
    }
}

static MemoEntry *find(_Atomic(MemoEntry *) *chain, const NodeKey *key) {
    MemoEntry *entry = atomic_load_explicit(chain, memory_order_acquire);
    while (entry && memcmp(&entry->key, key, sizeof *key) != 0)
        entry = entry->next;
    return entry;
}

static MemoEntry *add(NodeMemo *memo, _Atomic(MemoEntry *) *chain, const NodeKey *key) {
    if (memo->count == memo->slab_count * SLAB_ENTRIES) {
        memo->slabs =
            memory_grow(memo->slabs, &memo->slab_capacity, memo->slab_count + 1, sizeof(char *));
        memo->slabs[memo->slab_count++] = memory_alloc(SLAB_ENTRIES, memo->entry_size);
    }
    void *room =
        memo->slabs[memo->count / SLAB_ENTRIES] + memo->count % SLAB_ENTRIES * memo->entry_size;
    memo->count++;
    MemoEntry *entry = memset(room, 0, memo->entry_size);
    entry->next = atomic_load_explicit(chain, memory_order_relaxed);
    entry->key = *key;
    atomic_store_explicit(chain, entry, memory_order_release);
    return entry;
}

static const void *fill(NodeMemo *memo, MemoEntry *entry) {
    memo->fill(memo->user, &entry->key, entry->value);
    entry->generation = memo->generation;
    if (memo->waiters) {
        pthread_mutex_lock(&memo->lock);
        pthread_cond_broadcast(&memo->filled);
        pthread_mutex_unlock(&memo->lock);
    }
    return entry->value;
}

static const void *make_or_await(NodeMemo *memo, _Atomic(MemoEntry *) *chain, const NodeKey *key) {
    pthread_mutex_lock(&memo->lock);
    MemoEntry *entry = find(chain, key);
    if (!entry) {
        entry = add(memo, chain, key);
        pthread_mutex_unlock(&memo->lock);
        return fill(memo, entry);
    }
    memo->waiters++;
    while (entry->generation == BEING_FILLED)
        pthread_cond_wait(&memo->filled, &memo->lock);
    memo->waiters--;
    pthread_mutex_unlock(&memo->lock);
    return entry->value;
}

const void *memo_get(NodeMemo *memo, const NodeKey *key) {
    _Atomic(MemoEntry *) *chain = &memo->chains[node_key_hash(key) & memo->mask];
    MemoEntry *entry = find(chain, key);
    unsigned found =
        entry ? atomic_load_explicit(&entry->generation, memory_order_acquire) : BEING_FILLED;
    if (found == memo->generation)
        return entry->value;
    if (found != BEING_FILLED &&
        atomic_compare_exchange_strong(&entry->generation, &found, BEING_FILLED))
        return fill(memo, entry);
    return make_or_await(memo, chain, key);
}
