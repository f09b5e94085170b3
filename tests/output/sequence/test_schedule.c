// The scheduler, with steps that only count. Where a test needs steps to overlap, they wait for
// each other, so nothing depends on the machine's cores or speed.
#include "support/unit.h"

#include "output/sequence/schedule.h"

#include <stdlib.h>
#include <time.h>

enum { MOST_CHUNKS = 40, MOST_THREADS = 16, PATIENCE_SECONDS = 30 };

typedef struct {
    int now, most;
} Gauge;

typedef enum { STEP_NONE, STEP_ENCODE, STEP_DUB, STEP_WRITE } Step;

typedef struct Bench Bench;
struct Bench {
    int threads, chunks, frames;
    int drawers;        // 0 for as many as there are threads
    bool thirds_cached; // every third chunk has nothing to draw
    Step failing;       // in chunk 5
    // Runs in each draw, with the lock held.
    void (*in_draw)(Bench *bench, int chunk, int index);

    Pool *pool;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Gauge drawing, in_flight, encoders, unwritten, tiles;
    int encoded[MOST_CHUNKS], dubbed, written;
    int owners[MOST_CHUNKS]; // the worker that drew each one's first frame
    int first_shared_chunk;  // of which another worker drew a frame
    bool busy[MOST_THREADS];
    int faults;
};

typedef struct {
    Bench *bench;
    int chunk, index;
} Frame;

static void move(Gauge *gauge, int by) {
    gauge->now += by;
    gauge->most = gauge->now > gauge->most ? gauge->now : gauge->most;
}

static Bench *enter(void *user) {
    Bench *bench = user;
    pthread_mutex_lock(&bench->lock);
    return bench;
}

static bool leave(Bench *bench, Step step, int chunk, Error *error) {
    pthread_cond_broadcast(&bench->changed);
    pthread_mutex_unlock(&bench->lock);
    return !step || step != bench->failing || chunk != 5 || error_set(error, "step %d", step);
}

static void wait_for(Bench *bench, const int *count, int least) {
    struct timespec deadline = {time(NULL) + PATIENCE_SECONDS, 0};
    pthread_cond_broadcast(&bench->changed);
    while (*count < least && !bench->faults)
        bench->faults += pthread_cond_timedwait(&bench->changed, &bench->lock, &deadline) != 0;
}

static int frames_of(const Bench *bench, int chunk) {
    return bench->thirds_cached && chunk % 3 == 0 ? 0 : bench->frames;
}

static int open_step(void *user, int chunk) {
    Bench *bench = enter(user);
    move(&bench->unwritten, 1);
    leave(bench, STEP_NONE, chunk, NULL);
    return frames_of(bench, chunk);
}

static void *draw_step(void *user, int chunk, int index, int worker) {
    Bench *bench = enter(user);
    bench->faults += bench->busy[worker] || worker >= bench->drawers;
    bench->busy[worker] = true;
    if (index == 0)
        bench->owners[chunk] = worker;
    if (bench->owners[chunk] != worker && chunk < bench->first_shared_chunk)
        bench->first_shared_chunk = chunk;
    move(&bench->in_flight, 1);
    move(&bench->drawing, 1);
    if (bench->in_draw)
        bench->in_draw(bench, chunk, index);
    move(&bench->drawing, -1);
    bench->busy[worker] = false;
    leave(bench, STEP_NONE, chunk, NULL);
    Frame *frame = malloc(sizeof *frame);
    *frame = (Frame){bench, chunk, index};
    return frame;
}

static bool encode_step(void *user, int chunk, int index, void *drawn, Error *error) {
    Bench *bench = enter(user);
    const Frame *frame = drawn;
    bench->faults += frame->chunk != chunk || frame->index != index;
    bench->faults += bench->encoded[chunk]++ != index;
    move(&bench->encoders, index == 0);
    move(&bench->encoders, -(bench->encoded[chunk] == bench->frames));
    return leave(bench, STEP_ENCODE, chunk, error);
}

static void discard_step(void *frame) {
    Bench *bench = enter(((Frame *)frame)->bench);
    move(&bench->in_flight, -1);
    leave(bench, STEP_NONE, 0, NULL);
    free(frame);
}

static bool audio_encode_step(void *user, int chunk, Error *error) {
    Bench *bench = enter(user);
    bench->faults += bench->dubbed++ != chunk;
    bench->faults += chunk >= bench->written + schedule_window(bench->drawers);
    return leave(bench, STEP_DUB, chunk, error);
}

static bool write_step(void *user, int chunk, Error *error) {
    Bench *bench = enter(user);
    bench->faults += bench->written++ != chunk || bench->dubbed <= chunk;
    bench->faults += bench->encoded[chunk] != frames_of(bench, chunk);
    move(&bench->unwritten, -1);
    return leave(bench, STEP_WRITE, chunk, error);
}

static const Steps STEPS = {open_step,    draw_step,         encode_step,
                            discard_step, audio_encode_step, write_step};

static bool run(Bench *bench, const Steps *steps, Error *error) {
    bench->pool = pool_create(bench->threads, error);
    bench->first_shared_chunk = bench->chunks;
    bench->drawers = bench->drawers ? bench->drawers : bench->threads;
    pthread_mutex_init(&bench->lock, NULL);
    pthread_cond_init(&bench->changed, NULL);
    bool done = schedule_run(bench->pool, bench->drawers, bench->chunks, steps, bench, error);
    pool_destroy(bench->pool);
    pthread_cond_destroy(&bench->changed);
    pthread_mutex_destroy(&bench->lock);
    assert_int_equal(bench->faults, 0);
    assert_int_equal(bench->in_flight.now, 0);
    return done;
}

static void run_well(Bench *bench, const Steps *steps) {
    Error error;
    assert_true(run(bench, steps, &error));
    assert_int_equal(bench->written, bench->chunks);
}

static void steps_keep_their_order_and_memory_its_bounds(void **state) {
    (void)state;
    Dice dice = {.seed = 6};
    for (int round = 0; round < 200; round++) {
        Bench bench = {.threads = 1 + dice_below(&dice, MOST_THREADS),
                       .chunks = dice_below(&dice, MOST_CHUNKS),
                       .frames = 1 + dice_below(&dice, 20),
                       .thirds_cached = round % 2};
        bench.drawers = round % 3 ? 1 + dice_below(&dice, bench.threads) : bench.threads;
        run_well(&bench, &STEPS);
        assert_true(bench.encoders.most <= bench.drawers);
        assert_true(bench.unwritten.most <= 2 * bench.drawers);
        assert_true(bench.in_flight.most <= 4 * bench.drawers);
    }
}

static void a_failure_ends_the_work_and_frees_every_frame(void **state) {
    (void)state;
    for (Step step = STEP_ENCODE; step <= STEP_WRITE; step++)
        for (int threads = 1; threads <= MOST_THREADS; threads++) {
            Bench bench = {.threads = threads, .chunks = MOST_CHUNKS, .frames = 9, .failing = step};
            Error error, expected;
            assert_false(run(&bench, &STEPS, &error));
            error_set(&expected, "step %d", step);
            assert_string_equal(error.message, expected.message);
            assert_true(bench.written <= 5 + (step == STEP_WRITE));
        }
}

static void meet_every_thread(Bench *bench, int chunk, int index) {
    (void)chunk;
    if (index > 0)
        wait_for(bench, &bench->drawing.most, bench->threads);
}

static void sixteen_threads_draw_sixteen_frames_of_two_chunks_at_once(void **state) {
    (void)state;
    Bench bench = {.threads = 16, .chunks = 2, .frames = 48, .in_draw = meet_every_thread};
    run_well(&bench, &STEPS);
    assert_int_equal(bench.drawing.most, 16);
}

// Chunks 0 and 1 go frame for frame, and so do 2 and 3. Chunk 4 is left over.
static void keep_in_step(Bench *bench, int chunk, int index) {
    if (chunk < 4) {
        wait_for(bench, &bench->encoded[chunk ^ 1], index);
    } else if (index > 0) {
        move(&bench->tiles, 1);
        wait_for(bench, &bench->tiles.most, 2);
    }
}

static void a_chunk_keeps_one_thread_until_the_other_is_spare(void **state) {
    (void)state;
    Bench bench = {.threads = 2, .chunks = 5, .frames = 48, .in_draw = keep_in_step};
    run_well(&bench, &STEPS);
    assert_int_equal(bench.first_shared_chunk, 4);
}

static void tile(void *user, int index, int worker) {
    (void)index, (void)worker;
    Bench *bench = enter(user);
    move(&bench->tiles, 1);
    wait_for(bench, &bench->tiles.most, bench->threads);
    move(&bench->tiles, -1);
    leave(bench, STEP_NONE, 0, NULL);
}

static void draw_tiles(Bench *bench, int chunk, int index) {
    (void)chunk, (void)index;
    pthread_mutex_unlock(&bench->lock);
    pool_run(bench->pool, bench->threads, tile, bench);
    pthread_mutex_lock(&bench->lock);
}

static void threads_without_a_frame_help_with_tiles(void **state) {
    (void)state;
    Bench bench = {.threads = 16, .chunks = 1, .frames = 1, .in_draw = draw_tiles};
    run_well(&bench, &STEPS);
    assert_int_equal(bench.tiles.most, 16);
}

static void threads_beyond_the_drawers_help_with_tiles(void **state) {
    (void)state;
    Bench bench = {.threads = 16, .drawers = 1, .chunks = 3, .frames = 2, .in_draw = draw_tiles};
    run_well(&bench, &STEPS);
    assert_int_equal(bench.tiles.most, 16);
    assert_int_equal(bench.drawing.most, 1);
}

static void await_the_frame_before(Bench *bench, int chunk, int index) {
    wait_for(bench, &bench->encoded[chunk], index);
}

static void another_thread_encodes_while_the_drawer_draws(void **state) {
    (void)state;
    run_well(&(Bench){.threads = 2,
                      .drawers = 1,
                      .chunks = 3,
                      .frames = 9,
                      .in_draw = await_the_frame_before},
             &STEPS);
}

static bool dub_after_the_picture(void *user, int chunk, Error *error) {
    Bench *bench = enter(user);
    wait_for(bench, &bench->encoded[chunk], bench->frames);
    leave(bench, STEP_NONE, 0, NULL);
    return audio_encode_step(user, chunk, error);
}

static void slow_sound_does_not_hold_up_the_drawing(void **state) {
    (void)state;
    Steps steps = STEPS;
    steps.audio = dub_after_the_picture;
    run_well(&(Bench){.threads = 2, .chunks = 9, .frames = 4}, &steps);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_keep_their_order_and_memory_its_bounds),
        cmocka_unit_test(a_failure_ends_the_work_and_frees_every_frame),
        cmocka_unit_test(sixteen_threads_draw_sixteen_frames_of_two_chunks_at_once),
        cmocka_unit_test(a_chunk_keeps_one_thread_until_the_other_is_spare),
        cmocka_unit_test(threads_without_a_frame_help_with_tiles),
        cmocka_unit_test(threads_beyond_the_drawers_help_with_tiles),
        cmocka_unit_test(another_thread_encodes_while_the_drawer_draws),
        cmocka_unit_test(slow_sound_does_not_hold_up_the_drawing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
