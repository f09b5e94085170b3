// Something drawn over each frame of the scene, such as its time. Cards get none.
#pragma once

#include "core/base/arena.h"
#include "core/base/hash.h"

enum { OVERLAY_MOST_LAYERS = 16 };

// Any number of threads may call the functions at once.
typedef struct {
    // What is drawn, as bits that only the functions understand; a share records them. With none,
    // no function is called.
    unsigned layers;
    void (*draw)(const void *user, unsigned layers, int frame, uint8_t *rgba, int width,
                 int height);
    // Feeds all that `draw` depends on, but for the size.
    void (*digest)(const void *user, unsigned layers, int frame, Digest *digest);
    // For a message: "the overlay time,beat".
    const char *(*describe)(Arena *arena, unsigned layers);
    const void *user;
} FrameOverlay;
