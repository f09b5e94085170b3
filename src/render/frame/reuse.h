// Temporal reuse: finds the tiles that are just as in the picture drawn before. The camera and the
// light are the same, and nothing that has moved was or is seen there, shades it or occludes it.
#pragma once

#include "render/scene/scene.h"
#include "render/shadow/shadow_map.h"

// One for each picture that a renderer keeps.
typedef struct Reuse Reuse;

Reuse *reuse_create(RenderContext *context, int width, int height);
// `reuse` may be NULL.
void reuse_destroy(Reuse *reuse);

// Starts a picture, which must then be drawn in every tile that is not kept. `scene` has the
// frame's light, or is NULL for the id pass. Returns the share of tiles that are kept.
double reuse_plan(Reuse *reuse, const Frame *frame, const Camera *camera, const Scene *scene);
// In place of reuse_plan(): starts a picture of only the tiles where a piece that is `wanted` may
// be, without what is behind them all. The other tiles count as kept, and are returned.
const bool *reuse_confine(Reuse *reuse, const Frame *frame, const Camera *camera,
                          const bool *wanted);
bool reuse_keeps_tile(const Reuse *reuse, int tile);
// Whether the piece may be seen in a tile that is to be drawn.
bool reuse_needs_piece(const Reuse *reuse, int piece);
// For each tile of a lit picture that is drawn. Threads may note different tiles at once.
void reuse_note_tile(Reuse *reuse, int tile, const VisibilityTile *seen, int samples, Rect area);
