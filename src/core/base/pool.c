#include "core/base/pool.h"

#include "core/base/memory.h"

#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { STACK_BYTES = 8 << 20 };
// A frame's batches follow one another faster than a sleeping thread wakes, so one that is out of
// work first gives way this many times: some tenths of a millisecond.
enum { YIELDS_BEFORE_SLEEP = 400 };

// One call of pool_run(), on its caller's stack.
typedef struct JobBatch {
    struct JobBatch *next;
    PoolJob *job;
    void *user;
    int count, started, ended;
    int depth; // 1 outside any job, and one more inside each
} JobBatch;

struct Pool {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    atomic_uint changes; // counts its broadcasts, for threads that have not yet gone to sleep
    JobBatch *batches;
    pthread_t *threads;
    int size, named_workers;
    unsigned wakes;
    bool closing;
};

static _Thread_local int this_worker;
static _Thread_local int this_depth;

// The outermost batch deeper than `depth` with a job to start. Outer jobs come first because they
// run longest without meeting the lock.
static JobBatch *open_batch(const Pool *pool, int depth) {
    JobBatch *best = NULL;
    for (JobBatch *batch = pool->batches; batch; batch = batch->next)
        if (batch->started < batch->count && batch->depth > depth &&
            (!best || batch->depth <= best->depth))
            best = batch;
    return best;
}

// This and the next are called with the lock held.
static void announce(Pool *pool) {
    pool->changes++;
    pthread_cond_broadcast(&pool->changed);
}

static void await_change(Pool *pool) {
    unsigned seen = pool->changes;
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < YIELDS_BEFORE_SLEEP && pool->changes == seen; i++)
        sched_yield();
    pthread_mutex_lock(&pool->lock);
    if (pool->changes == seen)
        pthread_cond_wait(&pool->changed, &pool->lock);
}

// Runs one job of `batch`, or waits for a change when it is NULL. Called with the lock held.
static void work_or_wait(Pool *pool, JobBatch *batch) {
    if (!batch) {
        await_change(pool);
        return;
    }
    int index = batch->started++, outer_depth = this_depth;
    pthread_mutex_unlock(&pool->lock);
    this_depth = batch->depth;
    batch->job(batch->user, index, this_worker);
    this_depth = outer_depth;
    pthread_mutex_lock(&pool->lock);
    if (++batch->ended == batch->count)
        announce(pool);
}

static void *worker_main(void *argument) {
    Pool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    this_worker = ++pool->named_workers;
    while (!pool->closing)
        work_or_wait(pool, open_batch(pool, 0));
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

Pool *pool_create(int threads, Error *error) {
    Pool *pool = memory_alloc(1, sizeof *pool);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->changed, NULL);
    pool->threads = memory_alloc((size_t)threads, sizeof *pool->threads);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    int failure = 0;
    for (pool->size = 1; pool->size < threads; pool->size++) {
        failure = pthread_create(&pool->threads[pool->size], &attributes, worker_main, pool);
        if (failure)
            break;
    }
    pthread_attr_destroy(&attributes);
    if (!failure)
        return pool;
    error_set(error, "cannot start thread %d of %d: %s", pool->size + 1, threads,
              strerror(failure));
    pool_destroy(pool);
    return NULL;
}

void pool_destroy(Pool *pool) {
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    announce(pool);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 1; i < pool->size; i++)
        pthread_join(pool->threads[i], NULL);
    pthread_cond_destroy(&pool->changed);
    pthread_mutex_destroy(&pool->lock);
    free(pool->threads);
    free(pool);
}

int pool_size(const Pool *pool) {
    return pool ? pool->size : 1;
}

void pool_run(Pool *pool, int count, PoolJob *job, void *user) {
    if (pool_size(pool) == 1) {
        for (int i = 0; i < count; i++)
            job(user, i, 0);
        return;
    }
    pthread_mutex_lock(&pool->lock);
    JobBatch batch = {pool->batches, job, user, .count = count, .depth = this_depth + 1};
    pool->batches = &batch;
    announce(pool);
    // While it waits, this thread takes only deeper jobs: it may be inside one of any outer batch.
    while (batch.ended < count)
        work_or_wait(pool, batch.started < count ? &batch : open_batch(pool, batch.depth));
    JobBatch **link = &pool->batches;
    while (*link != &batch)
        link = &(*link)->next;
    *link = batch.next;
    pthread_mutex_unlock(&pool->lock);
}

void pool_wait(Pool *pool, pthread_mutex_t *held) {
    pthread_mutex_lock(&pool->lock);
    pthread_mutex_unlock(held);
    for (unsigned seen = pool->wakes; pool->wakes == seen;)
        work_or_wait(pool, open_batch(pool, this_depth));
    pthread_mutex_unlock(&pool->lock);
    pthread_mutex_lock(held);
}

void pool_wake(Pool *pool) {
    if (pool_size(pool) == 1)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->wakes++;
    announce(pool);
    pthread_mutex_unlock(&pool->lock);
}
