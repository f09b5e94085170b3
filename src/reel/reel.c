#include "reel/reel.h"

#include "base/memory.h"
#include "media/mp4.h"
#include "reel/crew.h"
#include "reel/sound.h"
#include "render/card.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

// How far the workers may run ahead of the oldest chunk that is not yet written.
enum { WINDOW_CHUNKS_A_WORKER = 2 };

typedef struct {
    const ReelOrder *order;
    VideoFormat format;
    Crew crew;
    CardPlate *plates[CARD_COUNT]; // of the cards in the range
    // These two belong to the worker that is writing.
    Mp4 *mp4;
    Soundtrack *soundtrack;

    pthread_mutex_t lock; // over all that follows
    pthread_cond_t advanced;
    Footage *finished; // chunk i waits at i % window; zeroed footage is an empty place
    int window;
    int written; // chunks
    bool writing;
    atomic_bool failed; // may be read without the lock
    Error *error;       // the first failure
} Reel;

typedef struct {
    Reel *reel;
    int first_frame; // counted from the start of the scene, or of the card
    Renderer *renderer;
    // For a card, in place of the renderer.
    CardKind card;
    uint8_t *pixels;
} Take;

static FrameRange frames_of_chunk(const Reel *reel, int chunk) {
    return chunk_frames(reel->order->film, reel->order->range, chunk);
}

static const uint8_t *draw_frame(void *context, int index) {
    const Take *take = context;
    if (take->reel->failed)
        return NULL;
    const ReelOrder *order = take->reel->order;
    const uint8_t *pixels = take->pixels;
    int frame = take->first_frame + index;
    if (take->renderer)
        pixels = renderer_draw_color(take->renderer, frame);
    else
        card_print(take->reel->plates[take->card],
                   card_light(&order->film->cards[take->card], frame), take->pixels);
    progress_step(order->progress);
    return pixels;
}

static bool make_footage(Reel *reel, int chunk, int worker, Footage *footage, Error *error) {
    FrameRange frames = frames_of_chunk(reel, chunk);
    const Film *film = reel->order->film;
    Take take = {.reel = reel, .first_frame = frames.first};
    if (frames.first >= 0 && frames.first < film->frame_count) {
        take.renderer = crew_renderer(&reel->crew, worker);
    } else {
        take.card = frames.first < 0 ? CARD_TITLE : CARD_END;
        take.first_frame -= range_of_card(film, take.card).first;
        take.pixels = memory_alloc((size_t)reel->format.width * (size_t)reel->format.height, 4);
    }
    bool made =
        footage_encode(footage, reel->format, frames.end - frames.first, draw_frame, &take, error);
    free(take.pixels);
    return made;
}

// The sound goes through one encoder from end to end: AAC cannot be cut without a seam.
static bool write_chunk(Reel *reel, int chunk, const Footage *footage, Error *error) {
    bool written = mp4_add_footage(reel->mp4, footage, error);
    SoundBlocks blocks =
        sound_blocks(reel->soundtrack, reel->order->film, STEM_ALL, frames_of_chunk(reel, chunk));
    while (written && sound_blocks_next(&blocks))
        written = mp4_add_sound(reel->mp4, blocks.samples, blocks.count, error);
    return written;
}

// Called with the lock held.
static void fail(Reel *reel, const Error *error) {
    if (!reel->failed)
        *reel->error = *error;
    reel->failed = true;
    pthread_cond_broadcast(&reel->advanced);
}

// Writes every chunk whose turn has come, unless another worker is doing so. Called with the lock
// held, which it lets go while writing.
static void write_ready_chunks(Reel *reel) {
    while (!reel->writing && !reel->failed) {
        int chunk = reel->written;
        Footage *footage = &reel->finished[chunk % reel->window];
        if (!footage->frame_count)
            return;
        reel->writing = true;
        pthread_mutex_unlock(&reel->lock);
        Error error;
        bool written = write_chunk(reel, chunk, footage, &error);
        pthread_mutex_lock(&reel->lock);
        reel->writing = false;
        footage_release(footage);
        reel->written++;
        pthread_cond_broadcast(&reel->advanced);
        if (!written)
            fail(reel, &error);
    }
}

// Jobs start in order, so the chunk that is waited for is always in another worker's hands.
static bool wait_for_room(Reel *reel, int chunk) {
    pthread_mutex_lock(&reel->lock);
    while (!reel->failed && chunk >= reel->written + reel->window)
        pthread_cond_wait(&reel->advanced, &reel->lock);
    pthread_mutex_unlock(&reel->lock);
    return !reel->failed;
}

static void chunk_job(void *context, int chunk, int worker) {
    Reel *reel = context;
    if (!wait_for_room(reel, chunk))
        return;
    Footage footage;
    Error error;
    bool made = make_footage(reel, chunk, worker, &footage, &error);
    pthread_mutex_lock(&reel->lock);
    if (made) {
        reel->finished[chunk % reel->window] = footage;
        write_ready_chunks(reel);
    } else {
        fail(reel, &error);
    }
    pthread_mutex_unlock(&reel->lock);
}

static void make_plates(Reel *reel) {
    const ReelOrder *order = reel->order;
    for (CardKind kind = 0; kind < CARD_COUNT; kind++) {
        FrameRange frames = range_of_card(order->film, kind);
        if (frames.first < order->range.end && frames.end > order->range.first)
            reel->plates[kind] = card_plate_create(&order->film->cards[kind], reel->format.width,
                                                   reel->format.height);
    }
}

static bool run_chunks(Reel *reel) {
    const ReelOrder *order = reel->order;
    make_plates(reel);
    reel->crew = crew_create(order->stage);
    reel->window = WINDOW_CHUNKS_A_WORKER * reel->crew.size;
    reel->finished = memory_alloc((size_t)reel->window, sizeof *reel->finished);
    pthread_mutex_init(&reel->lock, NULL);
    pthread_cond_init(&reel->advanced, NULL);

    pool_run(stage_options(order->stage).pool, chunk_count(order->film, order->range), chunk_job,
             reel);

    pthread_cond_destroy(&reel->advanced);
    pthread_mutex_destroy(&reel->lock);
    for (int i = 0; i < reel->window; i++)
        footage_release(&reel->finished[i]);
    free(reel->finished);
    crew_destroy(&reel->crew);
    for (int i = 0; i < CARD_COUNT; i++)
        card_plate_destroy(reel->plates[i]);
    return !reel->failed;
}

bool reel_render(const ReelOrder *order, Error *error) {
    const Film *film = order->film;
    RenderOptions options = stage_options(order->stage);
    VideoFormat format = {options.width, options.height, (int)film->rate.frames,
                          (int)film->rate.seconds, order->scalar};
    Reel reel = {.order = order, .format = format, .error = error};
    reel.mp4 =
        mp4_create(order->path, film->title, &order->captions, format, SOUNDTRACK_FORMAT, error);
    if (!reel.mp4)
        return false;
    reel.soundtrack = soundtrack_create(film, error);
    bool rendered = reel.soundtrack && run_chunks(&reel);
    if (reel.soundtrack)
        soundtrack_destroy(reel.soundtrack);
    if (rendered)
        return mp4_finish(reel.mp4, error);
    mp4_discard(reel.mp4);
    return false;
}
