// Sets up a frame's lights, shadow maps, occluders and irradiance probes for shading.
#pragma once

#include "render/scene/scene.h"
#include "render/shadow/shadows.h"

typedef struct Lighting Lighting;

Lighting *lighting_create(RenderContext *context);
void lighting_destroy(Lighting *lighting);

// Fills in the light of `scene`, whose camera is already set, for the frame's pose. This is pass
// number `pass` of the `pass_count` that are averaged. Draws with the frame's raster.
void lighting_update(Lighting *lighting, const Frame *frame, int pass, int pass_count,
                     Scene *scene);
