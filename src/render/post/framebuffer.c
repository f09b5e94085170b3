#include "render/post/framebuffer.h"

#include "core/base/memory.h"

#include <stdlib.h>

enum { LINE_FLOATS = 16 }; // in a cache line

Plate plate_create(int width, int height, int planes) {
    int stride = (width + LINE_FLOATS - 1) / LINE_FLOATS * LINE_FLOATS + 2 * PLATE_MARGIN;
    float *values = memory_alloc((size_t)stride * (size_t)height * (size_t)planes, sizeof *values);
    return (Plate){values, width, height, planes, stride};
}

Plate plate_create_half(const Plate *larger, int planes) {
    return plate_create((larger->width + 1) / 2, (larger->height + 1) / 2, planes);
}

void plate_destroy(const Plate *plate) {
    free(plate->values);
}

void plate_pad(const Plate *plate, int y, int margin) {
    for (int plane = 0; plane < plate->planes; plane++) {
        float *first = plate_row(plate, plane, y), *last = first + plate->width - 1;
        float left = *first, right = *last;
        for (int i = 1; i <= margin; i++) {
            first[-i] = left;
            last[i] = right;
        }
    }
}
