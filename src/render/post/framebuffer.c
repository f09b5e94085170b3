#include "render/post/post.h"

#include "core/base/memory.h"

#include <stdlib.h>

enum { LINE_FLOATS = 16 }; // in a cache line

Framebuffer framebuffer_create(int width, int height, int planes) {
    int stride = (width + LINE_FLOATS - 1) / LINE_FLOATS * LINE_FLOATS + 2 * FRAMEBUFFER_MARGIN;
    float *values = memory_alloc((size_t)stride * (size_t)height * (size_t)planes, sizeof *values);
    return (Framebuffer){values, width, height, planes, stride};
}

Framebuffer framebuffer_create_half(const Framebuffer *larger, int planes) {
    return framebuffer_create((larger->width + 1) / 2, (larger->height + 1) / 2, planes);
}

void framebuffer_destroy(const Framebuffer *framebuffer) {
    free(framebuffer->values);
}

void framebuffer_pad(const Framebuffer *framebuffer, int y, int margin) {
    for (int plane = 0; plane < framebuffer->planes; plane++) {
        float *first = framebuffer_row(framebuffer, plane, y),
              *last = first + framebuffer->width - 1;
        float left = *first, right = *last;
        for (int i = 1; i <= margin; i++) {
            first[-i] = left;
            last[i] = right;
        }
    }
}
