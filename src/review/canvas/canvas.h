// A picture to draw on. Places are in pixels from the top left, and the first pixel's centre is
// (0.5, 0.5). Whatever falls outside is clipped.
#pragma once

#include <stdint.h>

// sRGB. An `alpha` of 255 is opaque.
typedef struct {
    uint8_t red, green, blue, alpha;
} Ink;

// Round a mark, it keeps that clear on any picture.
static const Ink INK_EDGE = {0, 0, 0, 190};

typedef struct {
    double x, y;
} Spot;

typedef struct {
    int width, height;
    int stride;    // pixels from one row to the next
    uint8_t *rgba; // opaque
} Canvas;

Canvas canvas_create(int width, int height, Ink ink);
void canvas_destroy(Canvas canvas);
// A rectangle of `canvas`, which shares its pixels and is not destroyed. No corner is negative.
Canvas canvas_part(Canvas canvas, int left, int top, int width, int height);

// From a picture of the canvas's size, with four bytes a pixel.
void canvas_paste(Canvas canvas, const uint8_t *rgba);
// One pixel, of which the ink covers a share.
void canvas_blend(Canvas canvas, int x, int y, Ink ink, double coverage);
void canvas_fill(Canvas canvas, Ink ink);
// With round ends.
void canvas_line(Canvas canvas, Spot from, Spot to, double width, Ink ink);
void canvas_disc(Canvas canvas, Spot centre, double radius, Ink ink);
// `radius` is to the middle of the stroke.
void canvas_ring(Canvas canvas, Spot centre, double radius, double width, Ink ink);
// Text whose baseline starts at `at`, cut short with an ellipsis at the canvas's right edge.
// Returns the x at which it ends.
double canvas_label(Canvas canvas, Spot at, double size, Ink ink, const char *text);
