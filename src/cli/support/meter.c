#include "cli/support/console.h"

#include "core/base/memory.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

typedef enum { STYLE_SILENT, STYLE_LINES, STYLE_BAR } MeterStyle;

enum { WIDEST_BAR = 40, NARROWEST_BAR = 5, USUAL_COLUMNS = 80 };
static const double SECONDS_BETWEEN_BARS = 0.1, SECONDS_BETWEEN_LINES = 2;

#define ERASE_TO_END "\033[K"

struct Meter {
    MeterStyle style;
    const char *label;
    int total;
    double started;
    pthread_mutex_t lock; // over what follows
    int done;
    double first_done, last_shown; // times
};

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static MeterStyle choose_style(const Options *options) {
    if (options_have(options, OPTION_QUIET))
        return STYLE_SILENT;
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && !(terminal && !strcmp(terminal, "dumb")) ? STYLE_BAR
                                                                             : STYLE_LINES;
}

static int terminal_columns(void) {
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col
                                                                       : USUAL_COLUMNS;
}

// The first frame also pays for setting up, so the pace is taken from those after it.
static void describe(const Meter *meter, double time, char *text, size_t size) {
    int digits = snprintf(NULL, 0, "%d", meter->total);
    int used =
        snprintf(text, size, "%3d%%  %*d/%d frames", (int)(100LL * meter->done / meter->total),
                 digits, meter->done, meter->total);
    if (meter->done == 1 && meter->total > 1)
        return;
    double pace = meter->done > 1 ? (time - meter->first_done) / (meter->done - 1) : 0;
    long left = (long)(pace * (meter->total - meter->done) + 0.5);
    snprintf(text + used, size - (size_t)used, "  %ld:%02ld left", left / 60, left % 60);
}

// Stays short of the last column: a line that wraps cannot be drawn over.
static void draw_bar(const Meter *meter, const char *figures) {
    int columns = terminal_columns() - 1;
    int cells = columns - (int)(strlen(meter->label) + strlen(" [] ") + strlen(figures));
    if (cells < NARROWEST_BAR) {
        fprintf(stderr, "\r%.*s" ERASE_TO_END, columns, figures);
        return;
    }
    if (cells > WIDEST_BAR)
        cells = WIDEST_BAR;
    char bar[WIDEST_BAR + 1] = "";
    memset(bar, '-', (size_t)cells);
    memset(bar, '#', (size_t)((int64_t)cells * meter->done / meter->total));
    fprintf(stderr, "\r%s [%s] %s" ERASE_TO_END, meter->label, bar, figures);
}

static void step(void *user) {
    Meter *meter = user;
    pthread_mutex_lock(&meter->lock);
    double time = now();
    if (++meter->done == 1)
        meter->first_done = time;
    double interval = meter->style == STYLE_BAR ? SECONDS_BETWEEN_BARS : SECONDS_BETWEEN_LINES;
    if (meter->done == 1 || meter->done == meter->total || time - meter->last_shown >= interval) {
        meter->last_shown = time;
        char figures[96];
        describe(meter, time, figures, sizeof figures);
        if (meter->style == STYLE_BAR)
            draw_bar(meter, figures);
        else
            fprintf(stderr, "%s %s\n", meter->label, figures);
    }
    pthread_mutex_unlock(&meter->lock);
}

Meter *meter_start(const Options *options, const char *label, int frame_count) {
    Meter *meter = memory_alloc(1, sizeof *meter);
    *meter = (Meter){
        .style = choose_style(options), .label = label, .total = frame_count, .started = now()};
    pthread_mutex_init(&meter->lock, NULL);
    return meter;
}

Progress meter_progress(Meter *meter) {
    return (Progress){meter->style == STYLE_SILENT ? NULL : step, meter};
}

double meter_finish(Meter *meter) {
    if (meter->style == STYLE_BAR && meter->done)
        fputs("\r" ERASE_TO_END, stderr);
    double seconds = now() - meter->started;
    pthread_mutex_destroy(&meter->lock);
    free(meter);
    return seconds;
}
