// Where a card's lettering goes. Lengths are in pixels, and y runs down.
#pragma once

#include "core/text/paragraph.h"
#include "film/model/card.h"

// Rows that are each centred on the picture.
typedef struct {
    Rows rows;
    double size;     // the em
    double baseline; // of the first row
    double leading;  // from one baseline to the next
} TextBlock;

typedef struct {
    TextBlock heading, lines;
    double rule_y, rule_length, rule_weight; // the length is 0 when there is no rule
} CardLayout;

// Pictures of one shape get the same layout, to scale. Text that would not fit is made smaller.
CardLayout card_layout(Arena *arena, const Card *card, int width, int height);
