// A picture in floats, with a plane for each thing that is known of a pixel.
#pragma once

#include <stddef.h>

// Kernels may read and write this many floats beyond either end of a row.
enum { FRAMEBUFFER_MARGIN = 32 };
// Halving and doubling are changed by only so many of them.
enum { RESIZING_MARGIN = 2 };

// Every framebuffer starts with linear red, green and blue.
enum { PLANE_RED, PLANE_GREEN, PLANE_BLUE, COLOR_PLANES };
// The one that a frame is drawn on also has the inverse depth of each pixel's nearest sample.
enum { PLANE_INVERSE_DEPTH = COLOR_PLANES, DRAWN_PLANES };

typedef struct {
    float *values;
    int width, height, planes;
    int stride; // from a row of one plane to that row of the next
} Framebuffer;

// All 0.
Framebuffer framebuffer_create(int width, int height, int planes);
// Half as wide and high as `larger`, rounded up.
Framebuffer framebuffer_create_half(const Framebuffer *larger, int planes);
void framebuffer_destroy(const Framebuffer *framebuffer);

// Repeats the pixels at the ends of a row `margin` times, in every plane.
void framebuffer_pad(const Framebuffer *framebuffer, int y, int margin);

// A row above or below the framebuffer is the nearest one on it.
static inline float *framebuffer_row(const Framebuffer *framebuffer, int plane, int y) {
    int row = y < 0 ? 0 : y < framebuffer->height ? y : framebuffer->height - 1;
    return framebuffer->values +
           (size_t)(row * framebuffer->planes + plane) * (size_t)framebuffer->stride +
           FRAMEBUFFER_MARGIN;
}
