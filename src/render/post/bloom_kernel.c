// Bloom: the light over white, blurred through an image pyramid up to a tenth of the picture.
#include "render/post/framebuffer_simd.h"

// One spark of a highlight must not flood the picture, or make it flicker.
static const float MOST_EXCESS = 16;

void KERNEL(bloom_extract)(const PostProcess *post, int level, int y) {
    FramebufferRow in = row_of(&post->halved, y), out = row_of(&post->bloom[level], y);
    for (int x = 0; x < post->halved.width; x += LANES) {
        V8 color = row_color(in, x);
        F8 peak = f8_max(f8_scale(color_peak(color), post->gain), f8_all(1));
        F8 excess = f8_min(f8_sub(peak, f8_all(1)), f8_all(MOST_EXCESS));
        row_store_color(out, x, v8_scale(color, f8_div(excess, peak)));
    }
    framebuffer_pad(&post->bloom[level], y, RESIZING_MARGIN);
}

// Four rows weighted 1, 3, 3, 1.
SIMD_INLINE F8 blend_down(const FramebufferRow rows[4], int plane, int x) {
    return f8_mad(f8_add(row_load(rows[1], plane, x), row_load(rows[2], plane, x)), f8_all(3),
                  f8_add(row_load(rows[0], plane, x), row_load(rows[3], plane, x)));
}

SIMD_INLINE F8 pairs_from(const FramebufferRow rows[4], int plane, int x) {
    return f8_add_pairs(blend_down(rows, plane, x), blend_down(rows, plane, x + LANES));
}

void KERNEL(bloom_shrink)(const PostProcess *post, int level, int y) {
    const Framebuffer *larger = &post->bloom[level - 1], *framebuffer = &post->bloom[level];
    const FramebufferRow rows[4] = {row_of(larger, 2 * y - 1), row_of(larger, 2 * y),
                                    row_of(larger, 2 * y + 1), row_of(larger, 2 * y + 2)};
    FramebufferRow out = row_of(framebuffer, y);
    for (int plane = 0; plane < COLOR_PLANES; plane++)
        for (int x = 0; x < framebuffer->width; x += LANES) {
            F8 sides =
                f8_add(pairs_from(rows, plane, 2 * x - 1), pairs_from(rows, plane, 2 * x + 1));
            F8 sum = f8_mad(pairs_from(rows, plane, 2 * x), f8_all(2), sides);
            row_store(out, plane, x, f8_scale(sum, 1.0F / 64));
        }
    framebuffer_pad(framebuffer, y, RESIZING_MARGIN);
}

// The first level is too sharp to count as bloom, so it is replaced and not added to.
void KERNEL(bloom_widen)(const PostProcess *post, int level, int y) {
    const Framebuffer *framebuffer = &post->bloom[level];
    Doubled wider = doubled_of(&post->bloom[level + 1], y);
    FramebufferRow out = row_of(framebuffer, y);
    for (int x = 0; x < framebuffer->width; x += LANES) {
        V8 color = v8_scale(doubled_color(wider, x), f8_all(1.0F / DOUBLED_GAIN));
        row_store_color(out, x, level ? v8_add(color, row_color(out, x)) : color);
    }
    framebuffer_pad(framebuffer, y, RESIZING_MARGIN);
}
