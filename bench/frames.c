// Times the renderer on a film. Every case draws the same frames in every round, and the rounds
// take the cases in turn, so that a machine that changes speed slows all of them alike.
//
//     frames FILM [ROUNDS [CASE]]
#include "load/load.h"
#include "render/render.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// Frames are drawn in short runs spread over the film. Each run follows an untimed frame, which
// prepares its shot's meshes and set shadows: a film pays for those once a shot, not once a frame.
enum { RUN_COUNT = 3, RUN_FRAMES = 4, DEFAULT_ROUNDS = 5, MOST_ROUNDS = 99 };
static const double LEAST_VECTOR_GAIN = 3, LEAST_THREAD_GAIN = 1.7, LEAST_DRAFT_GAIN = 4;

typedef struct {
    const char *name;
    Quality quality;
    bool scalar, ids;
    int threads;
    bool apart; // each thread draws frames of its own, as in a film, and not tiles of one, as in a
                // still
} Case;

enum { FINAL, FINAL_FRAMES, FINAL_TILES, FINAL_SCALAR, DRAFT, MASTER, IDS, IDS_SCALAR, CASE_COUNT };
static const Case CASES[CASE_COUNT] = {
    [FINAL] = {"final", QUALITY_FINAL, false, false, 1, false},
    [FINAL_FRAMES] = {"final, 2 by frame", QUALITY_FINAL, false, false, 2, true},
    [FINAL_TILES] = {"final, 2 by tile", QUALITY_FINAL, false, false, 2, false},
    [FINAL_SCALAR] = {"final, scalar", QUALITY_FINAL, true, false, 1, false},
    [DRAFT] = {"draft", QUALITY_DRAFT, false, false, 1, false},
    [MASTER] = {"master", QUALITY_MASTER, false, false, 1, false},
    [IDS] = {"ids", QUALITY_FINAL, false, true, 1, false},
    [IDS_SCALAR] = {"ids, scalar", QUALITY_FINAL, true, true, 1, false},
};

// Milliseconds, for each round.
typedef struct {
    double cpu[MOST_ROUNDS], wall[MOST_ROUNDS]; // a frame
    double first[MOST_ROUNDS];                  // CPU time of the untimed frame
} Timings;

typedef struct {
    double median, least, most;
} Spread;

static double milliseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

// Consecutive frames of one shot, for each of some renderers to draw.
typedef struct {
    const Case *which;
    const Shot *shot;
    Renderer *renderers[2];
    int start, count;
} Run;

static void draw_run(void *context, int index, int worker) {
    (void)worker;
    const Run *run = context;
    int length = run->shot->end_frame - run->shot->first_frame;
    for (int k = 0; k < run->count; k++) {
        int frame = run->shot->first_frame + (run->start + index * run->count + k) % length;
        if (run->which->ids)
            renderer_draw_ids(run->renderers[index], frame);
        else
            renderer_draw_color(run->renderers[index], frame);
    }
}

// Adds one run's share to the round's timings.
static void time_run(const Film *film, const Case *which, Pool *pool, int run, Timings *timings,
                     int round) {
    RenderOptions options = {.quality = which->quality, .scalar = which->scalar};
    options.pool = which->threads > 1 ? pool : NULL;
    const Shot *shot =
        &film->shots[film_shot(film, film->frame_count * (2 * run + 1) / (2 * RUN_COUNT))];
    int start = film->frame_count * (2 * run + 1) / (2 * RUN_COUNT) - shot->first_frame;
    int renderers = which->apart ? 2 : 1;
    Pool *outer = which->apart ? pool : NULL;
    double cold = milliseconds(CLOCK_PROCESS_CPUTIME_ID);
    Stage *stage = stage_create(film, options);
    Run frames = {which, shot, {renderer_create(stage), renderer_create(stage)}, start, 1};
    pool_run(outer, renderers, draw_run, &frames);
    frames.start += renderers;
    bool once = which->quality == QUALITY_MASTER;
    int runs = once ? 1 : RUN_COUNT, timed = once ? 1 : RUN_FRAMES;
    frames.count = timed / renderers;
    double cpu = milliseconds(CLOCK_PROCESS_CPUTIME_ID), wall = milliseconds(CLOCK_MONOTONIC);
    pool_run(outer, renderers, draw_run, &frames);
    timings->wall[round] += (milliseconds(CLOCK_MONOTONIC) - wall) / (runs * timed);
    timings->cpu[round] += (milliseconds(CLOCK_PROCESS_CPUTIME_ID) - cpu) / (runs * timed);
    timings->first[round] += (cpu - cold) / runs;
    renderer_destroy(frames.renderers[0]);
    renderer_destroy(frames.renderers[1]);
    stage_destroy(stage);
}

static int compare_numbers(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static Spread spread_of(const double *values, int count) {
    double sorted[MOST_ROUNDS];
    memcpy(sorted, values, (size_t)count * sizeof *values);
    qsort(sorted, (size_t)count, sizeof *sorted, compare_numbers);
    return (Spread){(sorted[(count - 1) / 2] + sorted[count / 2]) / 2, sorted[0],
                    sorted[count - 1]};
}

static void print_case(const Case *which, const Timings *timings, int rounds) {
    Spread cpu = spread_of(timings->cpu, rounds), wall = spread_of(timings->wall, rounds);
    printf("%-18s %7.1f (%6.1f to %6.1f) %7.1f (%6.1f to %6.1f) %12.0f\n", which->name, cpu.median,
           cpu.least, cpu.most, wall.median, wall.least, wall.most,
           spread_of(timings->first, rounds).median);
}

// The ratio is taken within each round. Returns whether its median reaches `least`.
static bool print_gain(const char *name, const double *slow, const double *fast, int rounds,
                       double least) {
    double ratios[MOST_ROUNDS];
    for (int round = 0; round < rounds; round++)
        ratios[round] = slow[round] / fast[round];
    Spread gain = spread_of(ratios, rounds);
    printf("%-40s %5.2fx (%.2f to %.2f), needs %.1fx: %s\n", name, gain.median, gain.least,
           gain.most, least, gain.median >= least ? "ok" : "TOO SLOW");
    return gain.median >= least;
}

static bool print_gains(const Timings *timings, int rounds) {
    printf("\n");
    bool vector = print_gain("vector against scalar, CPU time", timings[FINAL_SCALAR].cpu,
                             timings[FINAL].cpu, rounds, LEAST_VECTOR_GAIN);
    bool frames = print_gain("two threads by frame, wall time", timings[FINAL].wall,
                             timings[FINAL_FRAMES].wall, rounds, LEAST_THREAD_GAIN);
    bool tiles = print_gain("two threads by tile, wall time", timings[FINAL].wall,
                            timings[FINAL_TILES].wall, rounds, LEAST_THREAD_GAIN);
    bool draft = print_gain("draft against final, CPU time", timings[FINAL].cpu, timings[DRAFT].cpu,
                            rounds, LEAST_DRAFT_GAIN);
    return vector && frames && tiles && draft;
}

// Master is so slow that it times one frame, in the first round.
static bool is_due(int which, int round, int run) {
    return which != MASTER || (round == 0 && run == RUN_COUNT / 2);
}

// `only` names the one case to run, for a profiler, or is NULL.
static bool run_cases(const Film *film, Pool *pool, int rounds, const char *only) {
    Timings timings[CASE_COUNT] = {0};
    Stage *stage = stage_create(film, (RenderOptions){0});
    printf("%s: %d pieces, %d light(s), %dx%d; %s kernels, %d core(s)\n", film->title,
           film->piece_count, film->look.light_count, film->width, film->height,
           stage_kernel_name(stage), pool_core_count());
    stage_destroy(stage);
    printf("Milliseconds a frame: the median (and range) of %d rounds of %d frames\n\n", rounds,
           RUN_COUNT * RUN_FRAMES);
    printf("%-18s %26s %26s %12s\n", "", "CPU", "wall", "first frame");
    fflush(stdout);
    for (int round = 0; round < rounds; round++)
        for (int run = 0; run < RUN_COUNT; run++)
            for (int k = 0; k < CASE_COUNT; k++)
                if ((!only || !strcmp(only, CASES[k].name)) && is_due(k, round, run))
                    time_run(film, &CASES[k], pool, run, &timings[k], round);
    for (int k = 0; k < CASE_COUNT; k++)
        if (!only || !strcmp(only, CASES[k].name))
            print_case(&CASES[k], &timings[k], k == MASTER ? 1 : rounds);
    return only || print_gains(timings, rounds);
}

static bool is_case(const char *name) {
    for (int k = 0; k < CASE_COUNT; k++)
        if (!strcmp(name, CASES[k].name))
            return true;
    return false;
}

int main(int argc, char **argv) {
    long rounds = argc > 2 ? strtol(argv[2], NULL, 10) : DEFAULT_ROUNDS;
    if (argc < 2 || argc > 4 || rounds < 1 || rounds > MOST_ROUNDS ||
        (argc > 3 && !is_case(argv[3]))) {
        fprintf(stderr,
                "usage: %s FILM [ROUNDS [CASE]], with 1 to %d rounds, and a row's name as CASE\n",
                argv[0], MOST_ROUNDS);
        return 2;
    }
    Report report = {0};
    Project *project = project_load(argv[1], &report);
    report_release(&report);
    if (!project) {
        fprintf(stderr, "cannot load %s: `dowel check` says why\n", argv[1]);
        return 2;
    }
    Error error;
    Pool *pool = pool_create(2, &error);
    if (!pool)
        fprintf(stderr, "%s\n", error.message);
    int status =
        !pool ? 2 : !run_cases(&project->film, pool, (int)rounds, argc > 3 ? argv[3] : NULL);
    pool_destroy(pool);
    project_destroy(project);
    return status;
}
