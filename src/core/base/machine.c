#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_getaffinity
#include "core/base/machine.h"

#include "core/base/arena.h"

#include <math.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { MOST_LINE = 4096 };

// The first or second word of a file, if that is a number above 0. "max" and -1 mean no limit.
static double read_limit(Arena *arena, const char *folder, const char *name, int word) {
    FILE *file = fopen(arena_format(arena, "%s/%s", folder, name), "r");
    if (!file)
        return INFINITY;
    char words[2][24] = {""};
    bool has_word = fscanf(file, "%23s %23s", words[0], words[1]) > word;
    fclose(file);
    long long number = has_word ? strtoll(words[word], NULL, 10) : 0;
    return number > 0 ? (double)number : INFINITY;
}

static void limit_cores(GroupLimits *limits, double quota, double period) {
    if (period < INFINITY)
        limits->cores = fmin(limits->cores, quota / period);
}

// A container may see only the top of its group's path, so every folder on the way up is tried.
static void read_groups(Arena *arena, const char *top, char *path, GroupLimits *limits) {
    for (char *end = path + strlen(path); end; end = strrchr(path, '/')) {
        *end = '\0';
        const char *folder = arena_format(arena, "%s%s", top, path);
        limit_cores(limits, read_limit(arena, folder, "cpu.max", 0),
                    read_limit(arena, folder, "cpu.max", 1));
        limit_cores(limits, read_limit(arena, folder, "cpu.cfs_quota_us", 0),
                    read_limit(arena, folder, "cpu.cfs_period_us", 0));
        limits->bytes = fmin(limits->bytes, read_limit(arena, folder, "memory.max", 0));
        limits->bytes = fmin(limits->bytes, read_limit(arena, folder, "memory.limit_in_bytes", 0));
    }
}

// Each line is "number:controllers:path". Version 2 names no controllers, and version 1 mounts
// each list of them in a folder of that name.
GroupLimits machine_group_limits(const char *membership, const char *mount) {
    GroupLimits limits = {INFINITY, INFINITY};
    FILE *file = fopen(membership, "r");
    if (!file)
        return limits;
    Arena *arena = arena_create();
    for (char line[MOST_LINE]; fgets(line, sizeof line, file);) {
        line[strcspn(line, "\n")] = '\0';
        char *controllers = strchr(line, ':');
        char *path = controllers ? strchr(++controllers, ':') : NULL;
        if (!path)
            continue;
        *path++ = '\0';
        if (!*controllers || strstr(controllers, "cpu") || strstr(controllers, "memory"))
            read_groups(arena, arena_format(arena, "%s/%s", mount, controllers), path, &limits);
    }
    arena_destroy(arena);
    fclose(file);
    return limits;
}

static GroupLimits own_limits(void) {
    return machine_group_limits("/proc/self/cgroup", "/sys/fs/cgroup");
}

static long allowed_cores(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return sysconf(_SC_NPROCESSORS_ONLN);
}

int machine_core_count(void) {
    return (int)fmax(fmin((double)allowed_cores(), ceil(own_limits().cores)), 1);
}

int64_t machine_memory(void) {
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0)
        bytes = fmin(bytes, (double)limit.rlim_cur);
    if (getrlimit(RLIMIT_DATA, &limit) == 0)
        bytes = fmin(bytes, (double)limit.rlim_cur);
    return (int64_t)fmin(bytes, own_limits().bytes);
}
