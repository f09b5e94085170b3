#include "render/post/postprocess.h"

#include "core/base/memory.h"
#include "render/context/passes.h"

#include <float.h>
#include <stdlib.h>

enum { BAND_ROWS = 16, SMALLEST_BLOOM_ROWS = 16 };

// The radius of the widest circle of confusion that `final` draws.
static const double MOST_BLUR_SHARE = 1.0 / 60; // of the picture's height
static const double MOST_BLUR_PIXELS = 2 * (PLATE_MARGIN - 16) - 2;

static void create_bloom(Darkroom *room) {
    const Plate *last = &room->drawn;
    do {
        room->bloom[room->bloom_levels] = plate_create_half(last, COLOR_PLANES);
        last = &room->bloom[room->bloom_levels++];
    } while (room->bloom_levels < 2 ||
             (last->height > SMALLEST_BLOOM_ROWS && room->bloom_levels < MOST_BLOOM_LEVELS));
}

static double most_blur(const Stage *stage) {
    return fmin(stage->options.height * MOST_BLUR_SHARE, MOST_BLUR_PIXELS);
}

static void create_defocus(Darkroom *room) {
    room->blurred = plate_create_half(&room->drawn, BLURRED_PLANES);
    room->fronts = plate_create((room->halved.width + 7) / 8, room->halved.height, 1);
    int most = room->most_reach = (int)(room->most_blur / 2) + 1, side = 2 * most + 1;
    BlurTap *tap = room->taps = memory_alloc((size_t)side * (size_t)side, sizeof *tap);
    for (int square = 1; square < (most + 1) * (most + 1); square++)
        for (int down = -most; down <= most; down++)
            for (int right = -most; right <= most; right++)
                if (right * right + down * down == square)
                    *tap++ = (BlurTap){(int16_t)right, (int16_t)down, 1 - sqrtf((float)square)};
    tap->rim = -INFINITY;
}

Darkroom *darkroom_create(const Stage *stage) {
    int width = stage->options.width, height = stage->options.height;
    Darkroom *room = memory_alloc(1, sizeof *room);
    *room = (Darkroom){
        .drawn = plate_create(pass_pixels(stage, width), pass_pixels(stage, height), DRAWN_PLANES),
        .picture = memory_alloc((size_t)width * (size_t)height, 4),
        .width = width,
        .height = height,
        .doubles = stage->options.quality == QUALITY_DRAFT,
        .most_blur = (float)most_blur(stage),
        .vignette = (float)stage->film->camera.vignette};
    if (!room->doubles) {
        room->halved = plate_create_half(&room->drawn, HALVED_PLANES);
        create_defocus(room);
        room->bloom_share = (float)stage->film->camera.bloom;
        create_bloom(room);
    }
    return room;
}

void darkroom_destroy(Darkroom *room) {
    if (!room)
        return;
    plate_destroy(&room->drawn);
    plate_destroy(&room->halved);
    plate_destroy(&room->blurred);
    plate_destroy(&room->fronts);
    free(room->taps);
    for (int level = 0; level < room->bloom_levels; level++)
        plate_destroy(&room->bloom[level]);
    free(room->picture);
    free(room);
}

typedef struct {
    const Darkroom *room;
    DevelopRow *row;
    int level, height;
} Sweep;

static void run_band(void *context, int band, int worker) {
    (void)worker;
    const Sweep *sweep = context;
    for (int y = band * BAND_ROWS; y < (band + 1) * BAND_ROWS && y < sweep->height; y++)
        sweep->row(sweep->room, sweep->level, y);
}

static void run_sweep(Pool *pool, Sweep sweep) {
    int bands = (sweep.height + BAND_ROWS - 1) / BAND_ROWS;
    pool_run(bands > 2 ? pool : NULL, bands, run_band, &sweep);
}

static void pad_drawn(const Darkroom *room, int level, int y) {
    (void)level;
    plate_pad(&room->drawn, y, RESIZING_MARGIN);
}

static void spread_bloom(const Darkroom *room, Pool *pool, bool scalar) {
    run_sweep(pool, (Sweep){room, KERNEL_CHOOSE(bloom_extract, scalar), 0, room->bloom[0].height});
    for (int k = 1; k < room->bloom_levels; k++)
        run_sweep(pool,
                  (Sweep){room, KERNEL_CHOOSE(bloom_shrink, scalar), k, room->bloom[k].height});
    for (int k = room->bloom_levels - 2; k >= 0; k--)
        run_sweep(pool,
                  (Sweep){room, KERNEL_CHOOSE(bloom_widen, scalar), k, room->bloom[k].height});
}

// Pixels of blur for each unit of nearness. Only `final` is defocused here: the passes of `master`
// go through the lens itself.
static double blur_slope(const Stage *stage, const Pose *pose, Lens lens) {
    double radius = stage->options.quality == QUALITY_FINAL ? lens.aperture / 2 : 0;
    return radius * stage_camera(stage, &pose->view).scale;
}

NearnessRange darkroom_sharp_range(const Stage *stage, const Pose *pose) {
    // A circle of confusion this wide hides whether pixels were shaded one by one or four together.
    const double radius = 2.5;
    Lens lens = lens_of_shot(&stage->film->shots[pose->shot], pose->time);
    double slope = blur_slope(stage, pose, lens);
    if (slope == 0 || most_blur(stage) < radius)
        return (NearnessRange){-FLT_MAX, FLT_MAX};
    return (NearnessRange){(float)(1 / lens.focus - radius / slope),
                           (float)(1 / lens.focus + radius / slope)};
}

static void set_lens(Darkroom *room, const Stage *stage, const Pose *pose) {
    Lens lens = lens_of_shot(&stage->film->shots[pose->shot], pose->time);
    double slope = blur_slope(stage, pose, lens);
    room->blur_slope = (float)slope;
    room->far_blur = (float)(slope / lens.focus);
    room->gain = (float)lens.gain;
}

const uint8_t *darkroom_develop(Darkroom *room, const Stage *stage, const Pose *pose) {
    Pool *pool = stage->options.pool;
    bool scalar = stage->options.scalar;
    set_lens(room, stage, pose);
    run_sweep(pool, (Sweep){room, pad_drawn, 0, room->drawn.height});
    if (room->blur_slope > 0 || room->bloom_share > 0)
        run_sweep(pool,
                  (Sweep){room, KERNEL_CHOOSE(defocus_halve, scalar), 0, room->halved.height});
    if (room->blur_slope > 0)
        run_sweep(pool,
                  (Sweep){room, KERNEL_CHOOSE(defocus_gather, scalar), 0, room->halved.height});
    if (room->bloom_share > 0)
        spread_bloom(room, pool, scalar);
    DevelopRow *develop =
        stage->options.narrow ? KERNEL_CHOOSE(develop_row, scalar) : KERNEL_WIDE(develop_row);
    run_sweep(pool, (Sweep){room, develop, 0, room->height});
    return room->picture;
}
