// Text in the built-in font.
#pragma once

#include "core/base/arena.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// lettering.c: One line of UTF-8 text, kerned, as coverage that the caller may draw anywhere.
// Lengths are in pixels, `size` is the em, and y runs down. Characters are set from left to right,
// without ligatures; a combining accent is centred over or under its letter; a control character is
// a space, and one that the font lacks is a box.
typedef struct {
    int left, top, width, height; // the pixels that the ink touches
    uint8_t *coverage;            // rows from the top, 0 to 255; release with free()
} Lettering;

// The baseline starts at (x, y), which may lie between pixels.
Lettering lettering_draw(const char *text, double size, double x, double y);

// How far the pen moves.
double lettering_width(const char *text, double size);
// The bytes in the longest run of whole characters, from the start, that is no wider than `width`.
size_t lettering_fit(const char *text, double size, double width);
// How far a flat capital stands above the baseline.
double lettering_cap_height(double size);

// Whether the first character is a combining accent.
bool lettering_starts_with_mark(const char *text);
// The first character of `text` that the font lacks, or 0 when it has them all.
uint32_t lettering_missing(const char *text);

// paragraph.c: Text broken into rows. Widths are in ems, so the breaks are the same at any size.
typedef struct {
    const char **rows; // with no space at either end; a blank line is an empty row
    int count;
    bool splits_word; // one was wider than the measure
} Rows;

// `text` as a compositor would set it: with the f ligatures, a single space for each run of spaces
// and tabs, a newline for each line separator, no soft hyphens, and nothing blank at either end.
const char *paragraph_tidy(Arena *arena, const char *text);

// Breaks tidy text at each newline, and after spaces, hyphens, dashes and slashes as it must to
// keep within `measure`. Empty text has no rows.
Rows paragraph_wrap(Arena *arena, const char *text, double measure);
// The same number of rows, but those of each line as nearly of one length as they can be, so that
// no word is left alone on the last.
Rows paragraph_balance(Arena *arena, const char *text, double measure);
