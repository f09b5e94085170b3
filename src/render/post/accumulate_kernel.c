// Accumulation of one pass's light in the framebuffer.
#include "render/post/framebuffer_simd.h"

// Blurs would spread one pixel that is not a number, or is infinite, far and wide.
static const float MOST_LIGHT = 1e9F;

void KERNEL(accumulate_tile)(const TileLight *light, const VisibilityTile *tile, int samples,
                             Rect area, bool adds, const Framebuffer *framebuffer) {
    for (int y = area.top; y < area.bottom; y++) {
        FramebufferRow out = row_of(framebuffer, y);
        for (int x = area.left; x < area.right && y + 4 < area.bottom; x += 2 * LANES)
            row_prefetch(row_of(framebuffer, y + 4), DRAWN_PLANES, x);
        for (int x = area.left; x < area.right; x += LANES) {
            int row = strip_row(x - area.left, y - area.top);
            V8 color = {f8_clamp(f8_load(light->rows[row][0]), 0, MOST_LIGHT),
                        f8_clamp(f8_load(light->rows[row][1]), 0, MOST_LIGHT),
                        f8_clamp(f8_load(light->rows[row][2]), 0, MOST_LIGHT)};
            row_store_color(out, x, adds ? v8_add(color, row_color(out, x)) : color);
            F8 inverse_depth = f8_all(0);
            for (int s = 0; s < samples; s++)
                inverse_depth =
                    f8_max(inverse_depth, f8_load(tile->samples[row * samples + s].inverse_depth));
            row_store(out, PLANE_INVERSE_DEPTH, x, inverse_depth);
        }
    }
}
