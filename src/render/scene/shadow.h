// The shadow maps of one light, as shading reads them.
#pragma once

#include "render/raster/raster.h"

enum {
    SHADOW_MOST_VIEWS = 6,
    SHADOW_MOST_CASCADES = 4,
    SHADOW_MOST_GROUPS = 8,
    SHADOW_WIDEST = 24,                // texels: the radius of the widest penumbra
    SHADOW_MARGIN = SHADOW_WIDEST + 4, // texels that a filter may need beyond what it shades
    SHADOW_BLEND = 48,                 // texels over which a cascade gives way to the next
};

// A window on a view's plane. A point (u, v) is at texel (u, v) × scale + centre.
typedef struct {
    const float *inverse_depth;     // NULL when nothing is in the window
    const InverseDepthRange *cells; // one for each CELL_SIDE texels each way, in rows
    int width, height, stride;
    float scale, centre_x, centre_y;
} ShadowMap;

// One direction in which a light looks.
typedef struct {
    float to_view[3][4]; // from a position to (right, down, forward) of the light
    // The set, finest first. Each is read only where the ones before it do not reach.
    ShadowMap cascades[SHADOW_MOST_CASCADES];
    int cascade_count;
    // The actors, in groups. All are read.
    ShadowMap groups[SHADOW_MOST_GROUPS];
    int group_count;
} ShadowView;

// A sun has one parallel view. Others have one in perspective, or the six faces of a cube.
typedef struct {
    ShadowView views[SHADOW_MOST_VIEWS];
    int view_count;
} Shadow;
