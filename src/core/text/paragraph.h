// Text broken into rows. Widths are in ems, so the breaks are the same at any size.
#pragma once

#include "core/base/arena.h"

#include <stdbool.h>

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
