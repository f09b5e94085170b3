// Linked with Dowel's own objects, this notes the call stack every 10 ms of CPU time, and prints
// them all when the program ends: a line for each, innermost call first. A call in the program is
// its address in the linker's map, and one in a library is the library's path.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for dladdr1()
#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <link.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/time.h>

enum { MICROSECONDS = 10000, MOST_SAMPLES = 200000, MOST_CALLS = 48 };
enum { OWN_CALLS = 3 }; // unwind(), the handler, and the system's return from it

static struct {
    void *calls[MOST_CALLS];
    int depth;
} samples[MOST_SAMPLES];
static atomic_int sample_count;

// The unwinder can be misled by the code that it interrupts. A fault in it costs only that sample.
static _Thread_local sigjmp_buf *volatile unwinding;

static void escape_unwinder(int number) {
    if (unwinding)
        siglongjmp(*unwinding, 1);
    signal(number, SIG_DFL); // the program's own fault, which now comes again
}

__attribute__((noinline)) static void unwind(int index) {
    sigjmp_buf escape;
    unwinding = &escape;
    if (!sigsetjmp(escape, 1))
        samples[index].depth = backtrace(samples[index].calls, MOST_CALLS);
    unwinding = NULL;
}

static void take_sample(int number) {
    (void)number;
    int index = sample_count++, before = errno;
    if (index < MOST_SAMPLES)
        unwind(index);
    errno = before;
}

__attribute__((constructor)) static void start_sampling(void) {
    void *unused;
    backtrace(&unused, 1); // the first call loads the unwinder, which a handler must not do
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = take_sample, .sa_flags = SA_RESTART},
              NULL);
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = escape_unwinder}, NULL);
    setitimer(ITIMER_PROF, &(struct itimerval){{0, MICROSECONDS}, {0, MICROSECONDS}}, NULL);
}

static void print_call(void *call) {
    Dl_info info;
    struct link_map *object;
    if (!dladdr1(call, &info, (void **)&object, RTLD_DL_LINKMAP))
        return;
    if (*object->l_name)
        printf(" %s", object->l_name);
    else
        printf(" 0x%zx", (size_t)call - object->l_addr);
}

__attribute__((destructor)) static void print_samples(void) {
    setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL);
    for (int k = 0; k < sample_count && k < MOST_SAMPLES; k++) {
        printf("stack");
        for (int call = OWN_CALLS; call < samples[k].depth; call++)
            print_call(samples[k].calls[call]);
        putchar('\n');
    }
}
