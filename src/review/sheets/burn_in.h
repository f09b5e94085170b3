// Time, beats and joints, burnt into a picture of one frame.
#pragma once

#include "film/model/film.h"
#include "film/score/score.h"
#include "output/sequence/plan.h"
#include "review/canvas/canvas.h"

// A set of layers has bit 1 << layer for each. Shares record those bits.
typedef enum { BURN_TIME, BURN_BEAT, BURN_JOINTS, BURN_LAYER_COUNT } BurnLayer;

extern const char *const BURN_NAMES[BURN_LAYER_COUNT];

typedef struct {
    const Film *film;
    const Score *score;
} Burner;

// The canvas shows the whole frame.
void burn_draw(const Burner *burner, unsigned layers, int frame, Canvas canvas);
// The same, for a video. `burner` must outlast the overlay.
FrameOverlay burn_overlay(const Burner *burner, unsigned layers);

// What follows a beat's name on a frame: ": in 3f", ": now" or ": 3f ago".
const char *burn_when(Arena *arena, int frame, int beat_frame);
