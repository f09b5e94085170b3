// The steps of post-processing: depth of field, bloom, exposure, tone mapping and dither. Each
// fills one row, and pads it, from rows that earlier steps have finished.
#pragma once

#include "core/simd/kernel.h"
#include "render/post/framebuffer.h"
#include "render/shade/shade.h"

#include <stdint.h>

enum { MOST_BLOOM_LEVELS = 10 };

// `softness` goes from 0, in focus, to 1. `reach` is the radius that a pixel is spread over, and is
// negative before the plane of focus. `density` is 1 over the area that it is spread over.
enum { PLANE_SOFTNESS = COLOR_PLANES, PLANE_REACH, PLANE_DENSITY, HALVED_PLANES };
// Colour is multiplied by softness, so that doubling takes none from what is in focus. `cover` is
// the share of the pixel that blurred things before the plane of focus hide.
enum { PLANE_COVER = PLANE_SOFTNESS + 1, BLURRED_PLANES };

// A neighbour that a blurred pixel gathers from.
typedef struct {
    int16_t right, down;
    float rim; // 1 - its distance
} BlurTap;

typedef struct {
    Framebuffer drawn;
    Framebuffer halved, blurred; // half its size
    Framebuffer fronts;          // the least reach in each eight pixels of a row of `halved`
    Framebuffer bloom[MOST_BLOOM_LEVELS]; // a pyramid, from the size of `halved`
    int bloom_levels;
    uint8_t *picture; // RGBA
    int width, height;
    bool doubles; // the picture is twice the size of `drawn`, and has no defocus or bloom

    // The circle of confusion's radius in pixels is `far_blur` - `blur_slope` × inverse depth.
    float far_blur, blur_slope; // both 0 for no defocus
    float most_blur;            // at most 2 × (FRAMEBUFFER_MARGIN - 16)
    int most_reach;             // the furthest that a pixel of `halved` reaches along a row
    BlurTap *taps;              // nearest first, and ending with one that is out of all reach
    float gain;                 // of the exposure
    float bloom_share;          // of the light over white; 0 for no bloom
    float vignette;             // the share of light lost in the corners
} PostProcess;

// `level` is the bloom's, where it matters.
typedef void PostRow(const PostProcess *post, int level, int y);

KERNEL_DECLARE(PostRow, defocus_halve);  // `drawn` to `halved` and `fronts`
KERNEL_DECLARE(PostRow, defocus_gather); // `halved` to `blurred`
KERNEL_DECLARE(PostRow, bloom_extract);  // `halved` to the first level
KERNEL_DECLARE(PostRow, bloom_shrink);   // the level before, to `level`
KERNEL_DECLARE(PostRow, bloom_widen);    // adds the level after, to `level`
KERNEL_DECLARE(PostRow, tonemap_row);    // all of them to the picture
PostRow KERNEL_WIDE(tonemap_row);

// A tile's light onto the framebuffer that a frame is drawn on.

// Puts the light in `area`, or `adds` it to what is there. A pixel of `tile` has so many `samples`.
typedef void AccumulateTile(const TileLight *light, const VisibilityTile *tile, int samples,
                            Rect area, bool adds, const Framebuffer *framebuffer);

KERNEL_DECLARE(AccumulateTile, accumulate_tile);
