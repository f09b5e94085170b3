// Shares out the work of encoding a film among a pool's threads. It knows the order of the steps,
// and nothing of what they do.
//
// Some of the threads are drawers. A drawer keeps to one chunk while there are chunks to go round,
// and then joins another's. As many again of the other threads encode, mix and write, which drawers
// do only when they cannot draw or there is no other thread. A thread with no step to take helps
// with the tiles of the drawers' frames.
#pragma once

#include "core/base/pool.h"

// Chunk i may start once chunk i - window has been written, so i % window can name its place.
int schedule_window(int drawers);

// Steps of one chunk come in this order, and but for `draw` one at a time. The first to fail ends
// the work.
typedef struct {
    // Returns how many frames are to be drawn, which is 0 for a chunk that was made before.
    int (*open)(void *user, int chunk);
    // Returns the frame. No two running calls share a `drawer`.
    void *(*draw)(void *user, int chunk, int index, int drawer);
    // Takes the frames in order. No more chunks are part of the way through than there are drawers.
    bool (*encode)(void *user, int chunk, int index, void *frame, Error *error);
    // Frees a frame, whether or not it was encoded.
    void (*discard)(void *frame);
    // Each of these two takes the chunks in order. `audio` may be NULL, and runs beside those
    // above.
    bool (*audio)(void *user, int chunk, Error *error);
    bool (*write)(void *user, int chunk, Error *error);
} Steps;

// `drawers` is from 1 to the size of the pool.
bool schedule_run(Pool *pool, int drawers, int chunk_count, const Steps *steps, void *user,
                  Error *error);
