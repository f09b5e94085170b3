// Whether a viewer could make out a subject in one frame, and if not, why. It is judged on a small
// colour picture of `final` quality, whatever size and quality the command was given.
#pragma once

#include "render/frame/renderer.h"

typedef enum {
    OBSCURITY_NONE,
    OBSCURITY_OUT_OF_FRAME,
    OBSCURITY_COVERED,
    OBSCURITY_TOO_SMALL,
    OBSCURITY_TOO_DARK,
    OBSCURITY_TOO_FAINT, // it is lit, but like all that is round it
} ObscurityKind;

typedef struct {
    ObscurityKind kind;
    int cover;    // the piece that hides most of it, or -1
    double share; // of it that is hidden, from 0 to 1
} Obscurity;

typedef struct Viewer Viewer;

// Of `options`, only the threads and kernels are used. Nothing is drawn until it is needed.
Viewer *viewer_create(const Film *film, RenderOptions options);
void viewer_destroy(Viewer *viewer);

// `pieces` has a flag for each piece.

// For pieces that show in the id pass. Size is that of all that is seen of their actors.
Obscurity viewer_make_out(Viewer *viewer, const bool *pieces, int frame);
// For pieces that do not show there, or not wholly: what keeps them out of it.
Obscurity viewer_find_cover(Viewer *viewer, const bool *pieces, int frame);
// Whether the picture is so dark that nothing in it can be made out.
bool viewer_sees_black(Viewer *viewer, int frame);
// A hash of the picture's pixels.
uint64_t viewer_hash(Viewer *viewer, int frame);
