// Shares out the work of encoding a film among a pool's threads. It knows the order of the steps,
// and nothing of what they do.
//
// A thread keeps to one chunk, drawing and encoding its frames in turn, while there are chunks to
// go round. A spare thread joins another's chunk, and draws ahead of its encoder. With no frame to
// draw either, it helps with the tiles of the others' frames.
#pragma once

#include "core/base/pool.h"

// Chunk i may start once chunk i - window has been written, so i % window can name its place.
int schedule_window(const Pool *pool);

// Steps of one chunk come in this order, and but for `draw` one at a time. The first to fail ends
// the work.
typedef struct {
    // Sets how many frames are to be drawn, which is 0 for a chunk that was made before.
    bool (*open)(void *user, int chunk, int *frame_count, Error *error);
    // Returns the frame. No two running calls share a `worker`.
    void *(*draw)(void *user, int chunk, int index, int worker);
    // Takes the frames in order.
    bool (*encode)(void *user, int chunk, int index, void *frame, Error *error);
    // Frees a frame, whether or not it was encoded.
    void (*discard)(void *frame);
    // Each of these two takes the chunks in order. `audio` may be NULL, and runs beside those
    // above.
    bool (*audio)(void *user, int chunk, Error *error);
    bool (*write)(void *user, int chunk, Error *error);
} Steps;

bool schedule_run(Pool *pool, int chunk_count, const Steps *steps, void *user, Error *error);
