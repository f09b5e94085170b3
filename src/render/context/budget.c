// The sizes here are rough, and were fitted to measured peaks: see docs/internals/performance.md.
#include "render/context/context.h"

#include "core/base/machine.h"

static const double MEGABYTE = 1 << 20;

// The usual budget is so much a thread, up to a ceiling that grows with a picture beyond 1080p.
static const double A_THREAD = 170 * MEGABYTE, CEILING = 1100 * MEGABYTE,
                    CEILING_PIXELS = 1920 * 1080;
// Of what the process may use. The rest is for stacks, libraries and the estimate's error.
static const double MOST_SHARE = 0.6;

// Bytes a pixel: of an id pass, of the framebuffers of a lit picture, and of its encoder.
static const double IDS = 8, FRAMEBUFFERS = 40, ENCODER = 55;
// Bytes of a light's shadow maps, with the actors'. A sun's are fewer in a picture under 720p.
static const double SUN = 90 * MEGABYTE, SUN_PIXELS = 1280 * 720, LAMP = 35 * MEGABYTE;
// Bytes of a take's meshes, and of the soft light that it traces.
static const double MESHES = 8 * MEGABYTE, SOFT_LIGHT = 40 * MEGABYTE;

static double pixels_of(const RenderOptions *options) {
    return (double)options->width * options->height;
}

int64_t budget_usual(int threads, double pixels) {
    double ceiling = CEILING * fmax(pixels / CEILING_PIXELS, 1);
    return (int64_t)fmin(fmin(A_THREAD * threads, ceiling), MOST_SHARE * (double)machine_memory());
}

static double lit_frame_bytes(const RenderContext *context) {
    const Look *look = &context->film->look;
    Quality quality = context->options.quality;
    double pixels = pixels_of(&context->options), drawn = pixels * FRAMEBUFFERS + SOFT_LIGHT;
    for (const Light *light = look->lights; light < look->lights + look->light_count; light++)
        if (light->shadows && quality != QUALITY_MASTER)
            drawn += light->kind == LIGHT_SUN ? SUN * fmin(pixels / SUN_PIXELS, 1) : LAMP;
    return drawn / (quality == QUALITY_DRAFT ? 4 : 1) + pixels * ENCODER;
}

int budget_frames_at_once(const RenderContext *context, bool lit) {
    double bytes = MESHES + (lit ? lit_frame_bytes(context) : pixels_of(&context->options) * IDS);
    return (int)clamp((double)context->options.memory / bytes, 1, pool_size(context->options.pool));
}
