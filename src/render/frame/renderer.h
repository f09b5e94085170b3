// One frame from its index. A frame is a pure function of the film, the options and that index:
// threads, kernels and the order of drawing never change a bit of it.
#pragma once

#include "base/pool.h"
#include "pose/pose.h"

typedef enum { QUALITY_FINAL, QUALITY_DRAFT, QUALITY_MASTER } Quality;

static inline const char *quality_name(Quality quality) {
    return quality == QUALITY_DRAFT ? "draft" : quality == QUALITY_MASTER ? "master" : "final";
}

// Zeroed options mean the defaults.
typedef struct {
    int width, height; // the film's own when 0
    Quality quality;
    bool scalar; // no vector instructions
    bool narrow; // no vectors of more than eight lanes
    // Keeps no tiles and no shadow maps from one frame to the next: slower, with the same pixels.
    bool fresh;
    Pool *pool; // shares out the tiles of each frame
} RenderOptions;

// What all frames of a film share. Any number of threads may draw from one stage.
typedef struct Stage Stage;
// The buffers for drawing one frame at a time.
typedef struct Renderer Renderer;

Stage *stage_create(const Film *film, RenderOptions options);
void stage_destroy(Stage *stage);
// The options with their defaults filled in. `scalar` is true too where the CPU lacks vectors.
RenderOptions stage_options(const Stage *stage);
// "AVX-512", "AVX2", "NEON" or "scalar".
const char *stage_kernel_name(const Stage *stage);

Renderer *renderer_create(Stage *stage);
void renderer_destroy(Renderer *renderer);

// Each picture is rows from the top, with no padding, and is valid until the next draw of its kind.

// sRGB, four bytes a pixel: red, green, blue and 255.
const uint8_t *renderer_draw_color(Renderer *renderer, int frame);
// The linear light that reached one pixel of that picture, before exposure, bloom, the tone curve
// and the depth of field of `final`. Channels 0 to 2 are red, green and blue.
float renderer_light(const Renderer *renderer, int x, int y, int channel);

// What is at the centre of each pixel, whatever the quality.
typedef struct {
    const uint16_t *ids;   // 1 + the index of the piece, or 0 for none
    const float *nearness; // 1 / depth along the view, in 1/m, or 0 for none
    const bool *skipped;   // by tile, row after row: those that are left unset. NULL when none is
} IdPass;
IdPass renderer_draw_ids(Renderer *renderer, int frame);
// The ids alone, which are quicker.
const uint16_t *renderer_draw_pieces(Renderer *renderer, int frame);
// Through the camera of any frame, and only in the tiles where a piece that is `wanted` may be.
// What is further than all of those pieces may be left out.
IdPass renderer_draw_ids_of(Renderer *renderer, int frame, int camera_frame, const bool *wanted);

// 0xrrggbb. An odd factor permutes the 24-bit numbers, so no two ids share a colour and only 0 is
// black. This one, 2^24 over the golden ratio, keeps neighbours far apart.
static inline uint32_t color_of_id(uint32_t id) {
    return id * 0x9e3779U & 0xffffffU;
}

// The share of the tiles of the picture drawn last that were kept from the one before of its kind.
double renderer_share_kept(const Renderer *renderer);
// The pose of the frame drawn last.
const Pose *renderer_pose(const Renderer *renderer);
