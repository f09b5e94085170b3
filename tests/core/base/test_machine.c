#include "support/unit.h"

#include "core/base/arena.h"
#include "core/base/machine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_PATHS = 32 };

// `files` has a path and its text in turn, and ends with NULL. The membership is called "own".
static GroupLimits limits_among(const char *const *files) {
    char top[] = "/tmp/dowel-groups-XXXXXX";
    assert_non_null(mkdtemp(top));
    Arena *arena = arena_create();
    const char *made[MOST_PATHS];
    int count = 0;
    for (const char *const *file = files; *file; file += 2) {
        for (const char *slash = *file; (slash = strchr(slash + 1, '/'));) {
            made[count] = arena_format(arena, "%s/%.*s", top, (int)(slash - *file), *file);
            count += mkdir(made[count], 0700) == 0;
        }
        FILE *stream = fopen(made[count++] = arena_format(arena, "%s/%s", top, *file), "w");
        assert_non_null(stream);
        fputs(file[1], stream);
        fclose(stream);
    }
    GroupLimits limits = machine_group_limits(arena_format(arena, "%s/own", top), top);
    while (count)
        assert_int_equal(remove(made[--count]), 0);
    assert_int_equal(rmdir(top), 0);
    arena_destroy(arena);
    return limits;
}

static void a_container_sees_its_own_group_at_the_top(void **state) {
    (void)state;
    GroupLimits limits = limits_among((const char *[]){
        "own", "0::/\n", "cpu.max", "150000 100000\n", "memory.max", "536870912\n", NULL});
    assert_near(limits.cores, 1.5, 0);
    assert_near(limits.bytes, 536870912, 0);
}

static void the_tightest_group_on_the_way_up_counts(void **state) {
    (void)state;
    GroupLimits limits = limits_among((const char *[]){
        "own", "0::/jobs/7\n", "jobs/7/cpu.max", "max 100000\n", "jobs/7/memory.max", "1000\n",
        "jobs/cpu.max", "200000 50000\n", "jobs/memory.max", "2000\n", NULL});
    assert_near(limits.cores, 4, 0);
    assert_near(limits.bytes, 1000, 0);
}

static void version_1_is_read_where_only_the_top_is_mounted(void **state) {
    (void)state;
    GroupLimits limits = limits_among(
        (const char *[]){"own", "5:memory:/docker/a\n4:cpu,cpuacct:/docker/a\n3:pids:/docker/a\n",
                         "cpu,cpuacct/cpu.cfs_quota_us", "50000\n", "cpu,cpuacct/cpu.cfs_period_us",
                         "100000\n", "memory/memory.limit_in_bytes", "4096\n", NULL});
    assert_near(limits.cores, 0.5, 0);
    assert_near(limits.bytes, 4096, 0);
}

static void no_limit_and_no_sense_leave_the_machine_whole(void **state) {
    (void)state;
    const char *const texts[] = {"max", "-1", "0", "", "lots 100000", "\xff\xfe"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        GroupLimits limits = limits_among((const char *[]){
            "own", "nonsense\n1:cpu\n0::/\n2:cpu:/", "cpu.max", texts[i], "memory.max", texts[i],
            "cpu/cpu.cfs_quota_us", texts[i], "cpu/cpu.cfs_period_us", "100000", NULL});
        assert_true(isinf(limits.cores) && isinf(limits.bytes));
    }
    assert_true(isinf(machine_group_limits("/nowhere", "/nowhere").cores));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_container_sees_its_own_group_at_the_top),
        cmocka_unit_test(the_tightest_group_on_the_way_up_counts),
        cmocka_unit_test(version_1_is_read_where_only_the_top_is_mounted),
        cmocka_unit_test(no_limit_and_no_sense_leave_the_machine_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
