// A figure at another moment, laid over a picture as a tinted and outlined shape.
#pragma once

#include "review/canvas/canvas.h"

// A mask has this many samples along each side of a pixel, in rows from the top.
enum { GHOST_SAMPLES = 2 };

typedef struct {
    const uint8_t *rgba; // its frame, at the canvas's size
    const bool *mask;    // where it is
    const bool *solid;   // what is in front of it, and shows only a trace of its outline
    Ink ink;             // whose alpha is the strength of its body
    bool dashed;         // its outline
} Ghost;

void ghost_draw(Canvas canvas, const Ghost *ghost);
// Greys and darkens all that is not `solid`, so that tints stand out.
void ghost_mute(Canvas canvas, const bool *solid);
