// A crop of a picture: how one is chosen, and resampled onto a canvas with a Catmull-Rom filter.
#pragma once

#include "core/math/aabb.h"
#include "core/simd/kernel.h"
#include "review/canvas/canvas.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int width, height; // of the whole picture
    Bounds bounds;     // its edges may lie between pixels
} Window;

Window window_whole(int width, int height);
// A window of the picture's own shape and inside it, round `subject` with a margin, and at least
// `least` of the picture's width. It is the whole picture when the subject is empty.
Window window_round(int width, int height, Bounds subject, double least);

// Fills the canvas with what the window shows of `rgba`, which has four bytes a pixel. `scalar` is
// as in a render context's options.
void window_show(Window window, const uint8_t *rgba, Canvas canvas, bool scalar);
// Where a place in the picture is then on the canvas.
Spot window_place(Window window, Spot spot, Canvas canvas);

// A source pixel's share in an output pixel, along one axis.
typedef struct {
    int source;
    float weight;
} Tap;

// Blends the rows of `rgba` that the taps name, from column `first` to before `end`, into a row of
// each colour. Those have room for eight pixels more than `width`.
typedef void BlendRows(const Tap *taps, int count, const uint8_t *rgba, int width, int first,
                       int end, float *const colors[3]);
KERNEL_DECLARE(BlendRows, window_blend_rows);
