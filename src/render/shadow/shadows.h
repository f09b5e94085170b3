// Keeps one light's shadow maps up to date. The set's are drawn once for each take and aim of the
// light, and shared between renderers. The actors have finer maps of their own, fitted round them
// and redrawn when they move. For use inside render/ only.
#pragma once

#include "render/shadow/shadow_map.h"

typedef struct Shadows Shadows;

Shadows *shadows_create(RenderContext *context);
void shadows_destroy(Shadows *shadows);

// Valid until the next update. What was drawn before never changes the result.
const Shadow *shadows_update(Shadows *shadows, const Frame *frame, const Lamp *lamp);
