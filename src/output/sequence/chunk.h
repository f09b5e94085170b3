// Where a film is cut for encoding. The cuts are at fixed frames, counted from the start of the
// scene and of each card, so a chunk is the same whichever range, thread or process it is made for,
// and whether or not there are cards.
#pragma once

#include "film/model/film.h"

// In scene frames: the title card's come before 0, and the end card's after the scene's last.
typedef struct {
    int first, end; // the end is exclusive
} FrameRange;

// Empty when the film has no such card.
FrameRange range_of_card(const Film *film, CardKind kind);
// The scene, and whatever cards the film has.
FrameRange range_with_cards(const Film *film);

// The frames in a chunk that nothing cuts short.
int chunk_length(FrameRate rate);
// How many chunks `range` touches. It must not be empty.
int chunk_count(const Film *film, FrameRange range);
// The frames of `range` that lie in the `index`th of those chunks.
FrameRange chunk_frames(const Film *film, FrameRange range, int index);
