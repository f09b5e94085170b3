// A pool of threads that share out numbered jobs. Jobs write to disjoint places, so the order in
// which they run never shows in a result.
#pragma once

#include "core/base/error.h"

#include <pthread.h>

typedef struct Pool Pool;

// `worker` is below pool_size(), and no two running jobs of one pool_run() share it.
typedef void PoolJob(void *user, int index, int worker);

// `threads` counts the calling thread. Returns NULL when one cannot be started.
Pool *pool_create(int threads, Error *error);
void pool_destroy(Pool *pool);
// A NULL pool is the calling thread alone, here and in pool_run().
int pool_size(const Pool *pool);

// Runs jobs 0 to count - 1, starting them in order, and returns when all have ended. A job may call
// pool_run() itself: threads with no outer job left then help with the inner ones.
void pool_run(Pool *pool, int count, PoolJob *job, void *user);

// A condition variable for jobs, whose waiters do not idle. pool_wait() lets go of `held`, helps
// with other jobs' inner ones until the next pool_wake(), and takes `held` again. Call pool_wake()
// with the same mutex held. The pool must have a second thread to do so.
void pool_wait(Pool *pool, pthread_mutex_t *held);
void pool_wake(Pool *pool);
