// What the process may use of the machine, which in a container is less than the machine has.
#pragma once

#include <stdint.h>

// The cores that it may run on, or its CPU quota rounded up if that is less.
int machine_core_count(void);
// Bytes: the least of the machine's memory, its control groups' limits and its own resource limits.
int64_t machine_memory(void);

// The tightest limits of a process's control groups and of those above them. Each is INFINITY
// where there is none.
typedef struct {
    double cores, bytes;
} GroupLimits;

// `membership` is a file like /proc/self/cgroup, and `mount` a folder like /sys/fs/cgroup. Both
// versions of control groups are read.
GroupLimits machine_group_limits(const char *membership, const char *mount);
