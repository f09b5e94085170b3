// A picture in floats, with a plane for each thing that is known of a pixel.
#pragma once

#include <stddef.h>

// Kernels may read and write this many floats beyond either end of a row.
enum { PLATE_MARGIN = 32 };
// Halving and doubling are changed by only so many of them.
enum { RESIZING_MARGIN = 2 };

// Every plate starts with linear red, green and blue.
enum { PLANE_RED, PLANE_GREEN, PLANE_BLUE, COLOR_PLANES };
// The plate that a frame is drawn on also has the nearness of each pixel's nearest sample.
enum { PLANE_NEARNESS = COLOR_PLANES, DRAWN_PLANES };

typedef struct {
    float *values;
    int width, height, planes;
    int stride; // from a row of one plane to that row of the next
} Plate;

// All 0.
Plate plate_create(int width, int height, int planes);
// Half as wide and high as `larger`, rounded up.
Plate plate_create_half(const Plate *larger, int planes);
void plate_destroy(const Plate *plate);

// Repeats the pixels at the ends of a row `margin` times, in every plane.
void plate_pad(const Plate *plate, int y, int margin);

// A row above or below the plate is the nearest one on it.
static inline float *plate_row(const Plate *plate, int plane, int y) {
    int row = y < 0 ? 0 : y < plate->height ? y : plate->height - 1;
    return plate->values + (size_t)(row * plate->planes + plane) * (size_t)plate->stride +
           PLATE_MARGIN;
}
