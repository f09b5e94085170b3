// JPEG files.
#pragma once

#include <stdint.h>
#include <stdio.h>

enum { JPEG_LONGEST_SIDE = 65535, JPEG_FULL_COLOR = 91 };

// From rows of four bytes a pixel, of which the fourth is dropped. `quality` is from 1 to 100, and
// below JPEG_FULL_COLOR colour has half the resolution. A failed write shows in `stream`.
void jpeg_write(FILE *stream, const uint8_t *rgba, int width, int height, int quality);
