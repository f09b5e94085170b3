// The inner loop of window_show().
#pragma once

#include "core/simd/kernel.h"

#include <stdint.h>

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
