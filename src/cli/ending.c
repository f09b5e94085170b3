#include "cli/ending.h"

#include "base/memory.h"
#include "base/outfile.h"
#include "cli/command.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

// Async-signal-safe. A second thread that gets here waits for the first to end the process.
static void abandon_work(const char *message) {
    static atomic_flag started = ATOMIC_FLAG_INIT;
    if (atomic_flag_test_and_set(&started))
        for (;;)
            pause();
    outfile_discard_all();
    if (write(STDERR_FILENO, message, strlen(message)) < 0)
        return; // there is nowhere else to say it
}

static void on_exhausted_memory(void) {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    abandon_work("\ndowel: out of memory; try fewer --threads or a smaller --size\n");
    _exit(STATUS_ERROR);
}

// Dying of the signal itself lets a shell's loop, or make, stop too. A reader that has gone, as in
// `dowel pose | head`, is no news.
static void on_signal(int number) {
    abandon_work(number == SIGPIPE ? "" : "\ndowel: interrupted; nothing unfinished was kept\n");
    signal(number, SIG_DFL);
    raise(number);
}

void ending_install_handlers(void) {
    memory_on_exhaustion(on_exhausted_memory);
    struct sigaction action = {.sa_handler = on_signal};
    sigfillset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGPIPE, &action, NULL);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) // nohup's choice stands
        sigaction(SIGHUP, &action, NULL);
    // A file that reaches its size limit is then an ordinary failure to write.
    signal(SIGXFSZ, SIG_IGN);
}
