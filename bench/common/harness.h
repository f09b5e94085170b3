// What the benchmark's programs share. Each prints what it finds as one JSON object a line, and
// leaves medians, ratios and targets to bench/suite/.
#pragma once

#include "core/base/pool.h"
#include "load/project/project.h"

// Says why on standard error, and exits with 2.
__attribute__((format(printf, 1, 2))) _Noreturn void bench_fail(const char *format, ...);

// Each fails as above.
Project *bench_load(const char *path);
int bench_number(const char *text, int least, int most);
Pool *bench_pool(int threads);

// Seconds. The CPU time is that of all the process's threads.
typedef struct {
    double cpu, wall;
} Clocks;

Clocks clocks_now(void);
// Prints the time since `start`, over `count`, as a case's sample. `place` is the frame it is of.
void clocks_report(Clocks start, int count, const char *name, int place, int round);
