#include "support/unit.h"

#include "core/base/pool.h"

#include <stdatomic.h>

enum { OUTER = 5, INNER = 300, MOST_THREADS = 7 };

typedef struct {
    Pool *pool;
    atomic_int runs[OUTER][INNER];
    atomic_int busy[MOST_THREADS]; // outer jobs running as each worker
    atomic_int clashes;
} EncodeTally;

static void inner_job(void *user, int index, int worker) {
    (void)worker;
    atomic_int *runs = user;
    runs[index]++;
}

static void outer_job(void *user, int index, int worker) {
    EncodeTally *tally = user;
    tally->clashes += tally->busy[worker]++;
    pool_run(tally->pool, INNER, inner_job, tally->runs[index]);
    for (int i = 0; i < INNER; i++)
        tally->clashes += tally->runs[index][i] != 1;
    tally->busy[worker]--;
}

static void nested_jobs_each_run_once_and_never_share_a_worker(void **state) {
    (void)state;
    for (int threads = 1; threads <= MOST_THREADS; threads++) {
        Error error;
        Pool *pool = pool_create(threads, &error);
        assert_int_equal(pool_size(pool), threads);
        for (int round = 0; round < 20; round++) {
            EncodeTally tally = {.pool = pool};
            pool_run(pool, OUTER, outer_job, &tally);
            assert_int_equal(tally.clashes, 0);
            for (int i = 0; i < OUTER; i++)
                assert_int_equal(tally.runs[i][INNER - 1], 1);
        }
        pool_destroy(pool);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nested_jobs_each_run_once_and_never_share_a_worker),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
