#include "output/sequence/schedule.h"

#include "core/base/memory.h"

#include <stdlib.h>

// These bound the memory: chunks started but not written, and frames started but not encoded.
enum { CHUNKS_A_DRAWER = 2, FRAMES_A_DRAWER = 2 };

// A chunk in the window.
typedef struct {
    int chunk;
    bool open; // `frame_count` is known
    int frame_count;
    int started, drawn, encoded; // frames
    bool encoding;
    void **frames; // each is NULL but between its drawing and its encoding
} ChunkRun;

typedef struct {
    Pool *pool;
    const Steps *steps;
    void *user;
    int drawers, chunk_count, window;

    pthread_mutex_t lock; // over all that follows
    ChunkRun *runs;
    int opened, mixed, written; // chunks
    bool mixing, writing;
    int frames_in_flight, encoders;
    bool failed;
    Error *error; // the first failure
} Schedule;

int schedule_window(int drawers) {
    return CHUNKS_A_DRAWER * drawers;
}

static ChunkRun *run_of(const Schedule *schedule, int chunk) {
    return &schedule->runs[chunk % schedule->window];
}

static bool in_window(const Schedule *schedule, int chunk) {
    return chunk < schedule->chunk_count && chunk < schedule->written + schedule->window;
}

// Takes the lock again after a step. Only the end of a step makes others ready.
static void end_step(Schedule *schedule, bool succeeded, const Error *error) {
    pthread_mutex_lock(&schedule->lock);
    if (!succeeded && !schedule->failed) {
        schedule->failed = true;
        *schedule->error = *error;
    }
    pool_wake(schedule->pool);
}

// Each try_ function is called with the lock held. If its step is ready, it lets go of the lock,
// takes the step and returns true.

static bool try_write(Schedule *schedule) {
    int chunk = schedule->written;
    ChunkRun *run = run_of(schedule, chunk);
    if (schedule->writing || chunk >= schedule->mixed || !run->open ||
        run->encoded < run->frame_count)
        return false;
    schedule->writing = true;
    pthread_mutex_unlock(&schedule->lock);
    Error error;
    end_step(schedule, schedule->steps->write(schedule->user, chunk, &error), &error);
    free(run->frames);
    *run = (ChunkRun){0};
    schedule->writing = false;
    schedule->written++;
    return true;
}

static bool try_audio(Schedule *schedule) {
    int chunk = schedule->mixed;
    if (schedule->mixing || !in_window(schedule, chunk))
        return false;
    schedule->mixing = true;
    pthread_mutex_unlock(&schedule->lock);
    Error error;
    end_step(schedule, schedule->steps->audio(schedule->user, chunk, &error), &error);
    schedule->mixing = false;
    schedule->mixed++;
    return true;
}

static bool try_open(Schedule *schedule, int *own_chunk) {
    if (!in_window(schedule, schedule->opened))
        return false;
    int chunk = *own_chunk = schedule->opened++;
    pthread_mutex_unlock(&schedule->lock);
    int count = schedule->steps->open(schedule->user, chunk);
    end_step(schedule, true, NULL);
    *run_of(schedule, chunk) = (ChunkRun){.chunk = chunk,
                                          .open = true,
                                          .frame_count = count,
                                          .frames = memory_alloc((size_t)count, sizeof(void *))};
    return true;
}

static bool try_encode(Schedule *schedule, ChunkRun *run) {
    int index = run->encoded;
    if (run->encoding || index == run->started || !run->frames[index] ||
        (index == 0 && schedule->encoders == schedule->drawers))
        return false;
    schedule->encoders += index == 0;
    void *frame = run->frames[index];
    run->frames[index] = NULL;
    run->encoding = true;
    pthread_mutex_unlock(&schedule->lock);
    Error error;
    bool encoded = schedule->steps->encode(schedule->user, run->chunk, index, frame, &error);
    schedule->steps->discard(frame);
    end_step(schedule, encoded, &error);
    run->encoding = false;
    run->encoded++;
    schedule->encoders -= run->encoded == run->frame_count;
    schedule->frames_in_flight--;
    return true;
}

// A chunk may always have one frame in flight. It has no more until its first is drawn: that one
// prepares what the rest share, with the help of the threads that would only wait for it.
static bool can_draw(const Schedule *schedule, const ChunkRun *run) {
    if (run->started == run->frame_count)
        return false;
    return run->started == run->encoded ||
           (run->drawn && schedule->frames_in_flight < FRAMES_A_DRAWER * schedule->drawers);
}

static bool try_draw(Schedule *schedule, ChunkRun *run, int drawer) {
    if (!can_draw(schedule, run))
        return false;
    int index = run->started++;
    schedule->frames_in_flight++;
    pthread_mutex_unlock(&schedule->lock);
    void *frame = schedule->steps->draw(schedule->user, run->chunk, index, drawer);
    end_step(schedule, true, NULL);
    run->frames[index] = frame;
    run->drawn++;
    return true;
}

static bool try_other_steps(Schedule *schedule, int own_chunk) {
    if (try_write(schedule) || try_audio(schedule) ||
        (own_chunk >= schedule->written && try_encode(schedule, run_of(schedule, own_chunk))))
        return true;
    for (int chunk = schedule->written; chunk < schedule->opened; chunk++)
        if (try_encode(schedule, run_of(schedule, chunk)))
            return true;
    return false;
}

// The chunk that has most left to draw for each thread that is drawing it. -1 when none can use
// another.
static int neediest_chunk(const Schedule *schedule) {
    int neediest = -1;
    double most = 0;
    for (int chunk = schedule->written; chunk < schedule->opened; chunk++) {
        const ChunkRun *run = run_of(schedule, chunk);
        double need = (run->frame_count - run->started) / (1.0 + run->started - run->drawn);
        if (can_draw(schedule, run) && need > most) {
            neediest = chunk;
            most = need;
        }
    }
    return neediest;
}

// A drawer leaves its chunk only when all its frames have been started, so every chunk that has
// frames to draw has a drawer.
static bool try_drawing(Schedule *schedule, int *own_chunk, int drawer) {
    ChunkRun *run = *own_chunk < schedule->written ? NULL : run_of(schedule, *own_chunk);
    if (run && run->started < run->frame_count)
        return try_draw(schedule, run, drawer);
    if (try_open(schedule, own_chunk))
        return true;
    *own_chunk = neediest_chunk(schedule);
    return *own_chunk >= 0 && try_draw(schedule, run_of(schedule, *own_chunk), drawer);
}

static void work(void *user, int index, int worker) {
    (void)worker;
    Schedule *schedule = user;
    bool draws = index < schedule->drawers,
         all_draw = schedule->drawers == pool_size(schedule->pool);
    int own_chunk = -1;
    pthread_mutex_lock(&schedule->lock);
    while (!schedule->failed && schedule->written < schedule->chunk_count)
        if (!(all_draw && try_other_steps(schedule, own_chunk)) &&
            !(draws && try_drawing(schedule, &own_chunk, index)) &&
            !try_other_steps(schedule, own_chunk))
            pool_wait(schedule->pool, &schedule->lock);
    pthread_mutex_unlock(&schedule->lock);
}

bool schedule_run(Pool *pool, int drawers, int chunk_count, const Steps *steps, void *user,
                  Error *error) {
    Schedule schedule = {.pool = pool,
                         .steps = steps,
                         .user = user,
                         .chunk_count = chunk_count,
                         .drawers = drawers,
                         .window = schedule_window(drawers),
                         .mixed = steps->audio ? 0 : chunk_count,
                         .error = error};
    schedule.runs = memory_alloc((size_t)schedule.window, sizeof *schedule.runs);
    pthread_mutex_init(&schedule.lock, NULL);
    pool_run(pool, 2 * drawers < pool_size(pool) ? 2 * drawers : pool_size(pool), work, &schedule);
    pthread_mutex_destroy(&schedule.lock);
    for (ChunkRun *run = schedule.runs; run < schedule.runs + schedule.window; run++) {
        for (int i = run->encoded; i < run->started; i++)
            steps->discard(run->frames[i]);
        free(run->frames);
    }
    free(schedule.runs);
    return !schedule.failed;
}
