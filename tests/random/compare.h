// Draws one frame with each set of kernels, and compares the hashes.
#pragma once

#include "render/frame/renderer.h"

typedef struct {
    uint64_t ids, depth;
    uint64_t light; // before it is developed, which would hide small differences
    uint64_t color;
    bool finite;      // every depth
    bool flat;        // every pixel has one colour
    bool shows_parts; // some pixel is not sky
} Print;

Print print_make(const Film *film, RenderOptions options, int frame);
// What is wrong with `print`, or how it differs from `other`. NULL when nothing is.
const char *print_fault(const Print *print, const Print *other);

// Draws the film's cards too. Returns the first fault, or NULL, and the widest kernels' print.
const char *compare_kernels(const Film *film, Quality quality, int frame, Print *print);
