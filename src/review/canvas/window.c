#include "review/canvas/canvas.h"

#include "core/base/memory.h"
#include "core/math/exact.h"

#include <stdlib.h>

static const double MARGIN = 0.1; // of the subject's size, on each side

Window window_whole(int width, int height) {
    return (Window){width, height, {0, 0, width, height}};
}

Window window_round(int width, int height, Bounds subject, double least) {
    if (subject.left > subject.right)
        return window_whole(width, height);
    double share =
        fmax((subject.right - subject.left) / width, (subject.bottom - subject.top) / height);
    share = fmin(fmax(share * (1 + 2 * MARGIN), least), 1);
    double across = share * width, down = share * height;
    double left = clamp((subject.left + subject.right - across) / 2, 0, width - across);
    double top = clamp((subject.top + subject.bottom - down) / 2, 0, height - down);
    return (Window){width, height, {left, top, left + across, top + down}};
}

Spot window_place(Window window, Spot spot, Canvas canvas) {
    Bounds bounds = window.bounds;
    return (Spot){(spot.x - bounds.left) * canvas.width / (bounds.right - bounds.left),
                  (spot.y - bounds.top) * canvas.height / (bounds.bottom - bounds.top)};
}

// It passes through the samples, so a copy at the same size changes nothing.
static double catmull_rom(double x) {
    x = fabs(x);
    if (x < 1)
        return (1.5 * x - 2.5) * x * x + 1;
    return x < 2 ? ((2.5 - 0.5 * x) * x - 4) * x + 2 : 0;
}

typedef struct {
    int length; // the taps of each output pixel
    Tap *taps;
} Filter;

// When it shrinks, the filter widens to the output's pixels, so that fine detail cannot alias.
static Filter filter_create(double from, double to, int sources, int outputs) {
    double step = (to - from) / outputs, spread = fmax(step, 1);
    Filter filter = {.length = (int)ceil(4 * spread) + 1};
    filter.taps = memory_alloc((size_t)outputs * (size_t)filter.length, sizeof(Tap));
    for (int i = 0; i < outputs; i++) {
        double centre = from + (i + 0.5) * step - 0.5, first = ceil(centre - 2 * spread), sum = 0;
        for (int k = 0; k < filter.length; k++)
            sum += catmull_rom((first + k - centre) / spread);
        for (int k = 0; k < filter.length; k++)
            filter.taps[i * filter.length + k] =
                (Tap){(int)clamp(first + k, 0, sources - 1),
                      (float)(catmull_rom((first + k - centre) / spread) / sum)};
    }
    return filter;
}

static uint8_t to_byte(float level) {
    return (uint8_t)((level < 0 ? 0 : level > 255 ? 255 : level) + 0.5);
}

static void filter_across(Filter filter, float *const colors[3], uint8_t *output, int width) {
    for (int x = 0; x < width; x++, output += 4) {
        const Tap *taps = &filter.taps[x * filter.length];
        float red = 0, green = 0, blue = 0;
        for (const Tap *tap = taps; tap < taps + filter.length; tap++) {
            red += tap->weight * colors[0][tap->source];
            green += tap->weight * colors[1][tap->source];
            blue += tap->weight * colors[2][tap->source];
        }
        output[0] = to_byte(red);
        output[1] = to_byte(green);
        output[2] = to_byte(blue);
    }
}

void window_show(Window window, const uint8_t *rgba, Canvas canvas, bool scalar) {
    if (!canvas.width || !canvas.height)
        return;
    Bounds bounds = window.bounds;
    Filter across = filter_create(bounds.left, bounds.right, window.width, canvas.width);
    Filter down = filter_create(bounds.top, bounds.bottom, window.height, canvas.height);
    size_t stride = (size_t)window.width + 8;
    float *row = memory_alloc(3 * stride, sizeof *row);
    float *const colors[] = {row, row + stride, row + 2 * stride};
    BlendRows *blend = KERNEL_CHOOSE(window_blend_rows, scalar);
    int first = across.taps[0].source, last = across.taps[canvas.width * across.length - 1].source;
    for (int y = 0; y < canvas.height; y++) {
        blend(&down.taps[y * down.length], down.length, rgba, window.width, first, last + 1,
              colors);
        filter_across(across, colors, canvas_part(canvas, 0, y, canvas.width, 1).rgba,
                      canvas.width);
    }
    free(row);
    free(down.taps);
    free(across.taps);
}
