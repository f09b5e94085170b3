// A shaded frame with 4 samples a pixel, as llvmpipe draws it.
#pragma once

#include "llvmpipe/atlas.h"

// In a multisampled target llvmpipe 22 shades hidden fragments too, in whatever order they come. So
// the other two ways draw only coverage there, and shade each pixel once: see resolve.glsl.
typedef enum {
    VARIANT_MULTISAMPLED,
    VARIANT_NEAR_FIRST,
    VARIANT_DEPTH_FIRST,
    VARIANT_COUNT
} Variant;
extern const char *const VARIANT_NAMES[VARIANT_COUNT];

typedef struct Shaded Shaded;

// Does all that is not timed. The lights, maps and probes are those that Dowel has for the frame.
// Only one may exist at a time.
Shaded *shaded_create(RenderContext *context, int frame);
void shaded_destroy(Shaded *shaded);

const Atlas *shaded_atlas(const Shaded *shaded);

// Draws shadow maps as atlas_draw() does, and then the picture, which is read back as Dowel's is.
const uint8_t *shaded_draw(Shaded *shaded, Variant variant, bool fresh);
