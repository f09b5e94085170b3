#include "support/unit.h"

#include "core/base/memory.h"
#include "render/context/context.h"

#include <stdlib.h>

static int made, alive;

static void *create(const void *user) {
    (void)user;
    made++;
    alive++;
    return memory_alloc(1, 1);
}

static void destroy(void *thing) {
    alive--;
    free(thing);
}

static size_t thousand(const void *thing) {
    (void)thing;
    return 1000;
}

static const void *hold(Cache *cache, uint64_t key) {
    return cache_hold(cache, &(CacheRecipe){key, create, destroy, NULL, thousand});
}

static void things_are_shared_and_do_not_pile_up(void **state) {
    (void)state;
    Cache *cache = cache_create(2, 0);
    const void *kept = hold(cache, 0);
    for (uint64_t key = 1; key <= 100; key++) {
        cache_release(cache, hold(cache, key));
        cache_release(cache, hold(cache, key));
        assert_in_range(alive, 2, 3);
    }
    assert_ptr_equal(hold(cache, 0), kept);
    assert_int_equal(made, 101);
    cache_release(cache, kept);
    cache_release(cache, kept);
    cache_destroy(cache);
    assert_int_equal(alive, 0);
}

static void with_room_the_things_last_used_stay(void **state) {
    (void)state;
    made = 0;
    Cache *cache = cache_create(0, 3500);
    for (uint64_t key = 1; key <= 20; key++) {
        cache_release(cache, hold(cache, 0));
        cache_release(cache, hold(cache, key));
        assert_in_range(alive, 2, 3);
    }
    cache_release(cache, hold(cache, 19));
    assert_int_equal(made, 21);
    cache_release(cache, hold(cache, 18));
    assert_int_equal(made, 22);
    cache_destroy(cache);
    assert_int_equal(alive, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(things_are_shared_and_do_not_pile_up),
                                       cmocka_unit_test(with_room_the_things_last_used_stay)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
