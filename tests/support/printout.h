// A JPEG sheet, decoded, and what can be found on it.
#pragma once

#include "review/canvas/canvas.h"

#include <stdbool.h>
#include <stdio.h>

// A film with this sky has panels that printout_read() can find.
#define GREEN_SKY "sky: {top: '#20a020', horizon: '#20a020', ground: '#20a020'}\n"

typedef struct {
    char *bytes;
    size_t size;
    Canvas page;
    Canvas panels[128]; // in reading order
    int panel_count;
} Printout;

// A stream to write the sheet to, which printout_read() closes.
FILE *printout_open(Printout *printout);
void printout_read(Printout *printout, FILE *stream);
void printout_release(const Printout *printout);

// Whether `words` are on the page, in light type of that size.
bool printout_says(const Printout *printout, const char *words, double size);

const uint8_t *printout_pixel(Canvas canvas, int x, int y);
// Whether the pixel at `spot` is about that colour.
bool printout_shows(Canvas canvas, Spot spot, Ink ink);
