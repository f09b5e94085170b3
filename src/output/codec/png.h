// PNG files. Pictures are rows from the top, with no padding.
#pragma once

#include <stdint.h>
#include <stdio.h>

// From four bytes a pixel, of which the fourth is dropped. A failed write shows in `stream`.
void png_write_color(FILE *stream, const uint8_t *rgba, int width, int height);
void png_write_grey16(FILE *stream, const uint16_t *levels, int width, int height);
