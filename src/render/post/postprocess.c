#include "render/post/post.h"

#include "core/base/memory.h"

#include <assert.h>
#include <float.h>
#include <stdlib.h>

enum { BAND_ROWS = 16, SMALLEST_BLOOM_ROWS = 16 };

// The radius of the widest circle of confusion that `final` draws.
static const double MOST_BLUR_SHARE = 1.0 / 60; // of the picture's height
static const double MOST_BLUR_PIXELS = 2 * (FRAMEBUFFER_MARGIN - 16) - 2;

static void create_bloom(PostProcess *post) {
    const Framebuffer *last = &post->drawn;
    do {
        post->bloom[post->bloom_levels] = framebuffer_create_half(last, COLOR_PLANES);
        last = &post->bloom[post->bloom_levels++];
    } while (post->bloom_levels < 2 ||
             (last->height > SMALLEST_BLOOM_ROWS && post->bloom_levels < MOST_BLOOM_LEVELS));
}

static double most_blur(const RenderContext *context) {
    return fmin(context->options.height * MOST_BLUR_SHARE, MOST_BLUR_PIXELS);
}

static void create_defocus(PostProcess *post) {
    post->blurred = framebuffer_create_half(&post->drawn, BLURRED_PLANES);
    post->fronts = framebuffer_create((post->halved.width + 7) / 8, post->halved.height, 1);
    int most = post->most_reach = (int)(post->most_blur / 2) + 1, side = 2 * most + 1;
    assert(most + 16 <= FRAMEBUFFER_MARGIN); // a gather reads that far beyond a row
    BlurTap *tap = post->taps = memory_alloc((size_t)side * (size_t)side, sizeof *tap);
    for (int square = 1; square < (most + 1) * (most + 1); square++)
        for (int down = -most; down <= most; down++)
            for (int right = -most; right <= most; right++)
                if (right * right + down * down == square)
                    *tap++ = (BlurTap){(int16_t)right, (int16_t)down, 1 - sqrtf((float)square)};
    tap->rim = -INFINITY;
}

PostProcess *postprocess_create(const RenderContext *context) {
    int width = context->options.width, height = context->options.height;
    PostProcess *post = memory_alloc(1, sizeof *post);
    *post = (PostProcess){.drawn = framebuffer_create(pass_pixels(context, width),
                                                      pass_pixels(context, height), DRAWN_PLANES),
                          .picture = memory_alloc((size_t)width * (size_t)height, 4),
                          .width = width,
                          .height = height,
                          .doubles = context->options.quality == QUALITY_DRAFT,
                          .most_blur = (float)most_blur(context),
                          .vignette = (float)context->film->camera.vignette};
    if (!post->doubles) {
        post->halved = framebuffer_create_half(&post->drawn, HALVED_PLANES);
        create_defocus(post);
        post->bloom_share = (float)context->film->camera.bloom;
        create_bloom(post);
    }
    return post;
}

void postprocess_destroy(PostProcess *post) {
    if (!post)
        return;
    framebuffer_destroy(&post->drawn);
    framebuffer_destroy(&post->halved);
    framebuffer_destroy(&post->blurred);
    framebuffer_destroy(&post->fronts);
    free(post->taps);
    for (int level = 0; level < post->bloom_levels; level++)
        framebuffer_destroy(&post->bloom[level]);
    free(post->picture);
    free(post->deep);
    free(post);
}

void postprocess_keep_deep(PostProcess *post) {
    if (!post->deep)
        post->deep =
            memory_alloc((size_t)post->width * (size_t)post->height, 4 * sizeof *post->deep);
}

typedef struct {
    const PostProcess *post;
    PostRow *row;
    int level, height;
} Sweep;

static void run_band(void *user, int band, int worker) {
    (void)worker;
    const Sweep *sweep = user;
    for (int y = band * BAND_ROWS; y < (band + 1) * BAND_ROWS && y < sweep->height; y++)
        sweep->row(sweep->post, sweep->level, y);
}

static void run_sweep(Pool *pool, Sweep sweep) {
    int bands = (sweep.height + BAND_ROWS - 1) / BAND_ROWS;
    pool_run(bands > 2 ? pool : NULL, bands, run_band, &sweep);
}

static void pad_drawn(const PostProcess *post, int level, int y) {
    (void)level;
    framebuffer_pad(&post->drawn, y, RESIZING_MARGIN);
}

static void spread_bloom(const PostProcess *post, Pool *pool, bool scalar) {
    run_sweep(pool, (Sweep){post, KERNEL_CHOOSE(bloom_extract, scalar), 0, post->bloom[0].height});
    for (int k = 1; k < post->bloom_levels; k++)
        run_sweep(pool,
                  (Sweep){post, KERNEL_CHOOSE(bloom_shrink, scalar), k, post->bloom[k].height});
    for (int k = post->bloom_levels - 2; k >= 0; k--)
        run_sweep(pool,
                  (Sweep){post, KERNEL_CHOOSE(bloom_widen, scalar), k, post->bloom[k].height});
}

// Pixels of blur for each unit of inverse depth. A draft has none.
static double blur_slope(const RenderContext *context, const Pose *pose, Lens lens) {
    double radius = context->options.quality == QUALITY_DRAFT ? 0 : lens.aperture / 2;
    return radius * context_camera(context, &pose->view).scale;
}

InverseDepthRange postprocess_sharp_range(const RenderContext *context, const Pose *pose) {
    // A circle of confusion this wide hides whether pixels were shaded one by one or four together.
    const double radius = 1.75;
    Lens lens = lens_of_shot(&context->film->shots[pose->shot], pose->time);
    double slope = blur_slope(context, pose, lens);
    if (slope == 0 || most_blur(context) < radius)
        return (InverseDepthRange){-FLT_MAX, FLT_MAX};
    return (InverseDepthRange){(float)(1 / lens.focus - radius / slope),
                               (float)(1 / lens.focus + radius / slope)};
}

static void set_lens(PostProcess *post, const RenderContext *context, const Pose *pose) {
    Lens lens = lens_of_shot(&context->film->shots[pose->shot], pose->time);
    // The passes of `master` have gone through the lens itself.
    double slope = context->options.quality == QUALITY_FINAL ? blur_slope(context, pose, lens) : 0;
    post->blur_slope = (float)slope;
    post->far_blur = (float)(slope / lens.focus);
    post->gain = (float)lens.gain;
}

void postprocess_run(PostProcess *post, const RenderContext *context, const Pose *pose) {
    Pool *pool = context->options.pool;
    bool scalar = context->options.scalar;
    set_lens(post, context, pose);
    run_sweep(pool, (Sweep){post, pad_drawn, 0, post->drawn.height});
    if (post->blur_slope > 0 || post->bloom_share > 0)
        run_sweep(pool,
                  (Sweep){post, KERNEL_CHOOSE(defocus_halve, scalar), 0, post->halved.height});
    if (post->blur_slope > 0)
        run_sweep(pool,
                  (Sweep){post, KERNEL_CHOOSE(defocus_gather, scalar), 0, post->halved.height});
    if (post->bloom_share > 0)
        spread_bloom(post, pool, scalar);
    PostRow *tonemap =
        context->options.narrow ? KERNEL_CHOOSE(tonemap_row, scalar) : KERNEL_WIDE(tonemap_row);
    run_sweep(pool, (Sweep){post, tonemap, 0, post->height});
}
