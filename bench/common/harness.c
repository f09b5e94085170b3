#include "common/harness.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void bench_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(2);
}

Project *bench_load(const char *path) {
    Report report = {0};
    Project *project = project_load(path, &report);
    report_release(&report);
    if (!project)
        bench_fail("cannot load %s: `dowel check` says why", path);
    return project;
}

int bench_number(const char *text, int least, int most) {
    char *end;
    long number = strtol(text, &end, 10);
    if (end == text || *end || number < least || number > most)
        bench_fail("expected a number from %d to %d, not \"%s\"", least, most, text);
    return (int)number;
}

Pool *bench_pool(int threads) {
    Error error;
    Pool *pool = pool_create(threads, &error);
    if (!pool)
        bench_fail("%s", error.message);
    return pool;
}

static double seconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

Clocks clocks_now(void) {
    return (Clocks){seconds(CLOCK_PROCESS_CPUTIME_ID), seconds(CLOCK_MONOTONIC)};
}

void clocks_report(Clocks start, int count, const char *name, int place, int round) {
    Clocks end = clocks_now();
    printf("{\"case\": \"%s\", \"place\": %d, \"round\": %d, \"cpu\": %.7f, \"wall\": %.7f}\n",
           name, place, round, (end.cpu - start.cpu) / count, (end.wall - start.wall) / count);
}
