// PNG files, through libpng. Pictures are rows from the top, with no padding. A failed write shows
// in `stream`.
#pragma once

#include <stdint.h>
#include <stdio.h>

// From four bytes a pixel, of which the fourth is dropped. It is marked as sRGB.
void png_write_color(FILE *stream, const uint8_t *rgba, int width, int height);
// These two hold data. They name no colour space, so that no reader is asked to convert them.
void png_write_ids(FILE *stream, const uint8_t *rgba, int width, int height);
void png_write_grey16(FILE *stream, const uint16_t *levels, int width, int height);
