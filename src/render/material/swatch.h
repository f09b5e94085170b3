// A piece's albedo without light or a camera, for baking a texture: its colour under its marks.
#pragma once

#include "render/material/material_instance.h"

typedef struct {
    Vec3 at, normal; // in the solid's frame
    float color[3];  // linear. On a glow, the share of its light that the marks let through
} Swatch;

// Fills in each colour. `texel` is the distance between swatches, over which edges are blurred.
void swatches_paint(const MaterialInstance *instance, double texel, Swatch *swatches, int count);
// GGX's alpha.
double swatch_alpha(const Material *material);
