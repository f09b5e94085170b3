// Keeps one light's shadows up to date: cascaded shadow maps for a sun, one map for a spot, or a
// cube map. The set's are drawn once for each take and aim of the light, and shared between
// renderers. The actors have finer maps of their own, redrawn when they move.
#pragma once

#include "render/shadow/shadow_map.h"

typedef struct Shadows Shadows;

Shadows *shadows_create(RenderContext *context);
void shadows_destroy(Shadows *shadows);

// Valid until the next update. What was drawn before never changes the result.
const Shadow *shadows_update(Shadows *shadows, const Frame *frame, const Lamp *lamp);
