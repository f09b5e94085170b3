// Where the irradiance probes go, and the frames at which they are traced. Between two of those the
// light is blended, by how far things have changed. An edit moves only the keyframes near it.
#pragma once

#include "render/context/context.h"
#include "render/scene/probes.h"

// Where a frame lies among the keyframes.
typedef struct {
    int keyframe; // the last that is not after it
    double share; // of the way from that one to the next
} KeyframeBlend;

typedef struct {
    ProbeGrid grid;
    float *standoffs;       // as in Probes
    KeyframeBlend *between; // for each frame
    int *frames;            // rising, from 0
    int count;
} ProbeKeyframes;

ProbeKeyframes *probe_keyframes_create(const RenderContext *context);
void probe_keyframes_destroy(ProbeKeyframes *keyframes);

// Whether a piece is large enough to block and return soft light. Of the actors' pieces, only those
// as broad as a door are: the rest are left to occlusion, which follows them frame by frame.
bool probe_keyframes_count_piece(const ProbeGrid *grid, const Film *film, int piece);

// Even round the action and the lamps, and ever wider beyond. A line is moved into each large wall
// or floor that lies along the world's axes, so that no cell has open probes on both sides of one.
ProbeGrid probe_grid_make(const RenderContext *context);
