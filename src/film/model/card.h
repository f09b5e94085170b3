// The title card and the end card: lettering on a plain ground, outside scene time.
#pragma once

#include "film/model/rig.h"

typedef enum { CARD_TITLE, CARD_END, CARD_COUNT } CardKind;

typedef struct {
    int frame_count;          // 0 when the film has no such card
    double fade_in, fade_out; // in frames; together no longer than the card
    // The font has every character of these. A newline forces a break; either may be empty.
    const char *heading, *lines;
    bool rule;         // between the two, where there are both
    const Rig *figure; // drawn above the text; NULL for none
    Color background, heading_color, line_color;
} Card;
