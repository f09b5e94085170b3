#include "render/post/framebuffer_simd.h"
#include "render/post/post_kernels.h"

// Blurs would spread one pixel that is not a number, or is infinite, far and wide.
static const float MOST_LIGHT = 1e9F;

void KERNEL(expose_tile)(const TileLight *light, const Visibility *tile, int samples, Rect area,
                         bool adds, const Plate *plate) {
    for (int y = area.top; y < area.bottom; y++) {
        Row out = row_of(plate, y);
        for (int x = area.left; x < area.right && y + 4 < area.bottom; x += 2 * LANES)
            row_prefetch(row_of(plate, y + 4), DRAWN_PLANES, x);
        for (int x = area.left; x < area.right; x += LANES) {
            int row = strip_row(x - area.left, y - area.top);
            V8 color = {f8_clamp(f8_load(light->rows[row][0]), 0, MOST_LIGHT),
                        f8_clamp(f8_load(light->rows[row][1]), 0, MOST_LIGHT),
                        f8_clamp(f8_load(light->rows[row][2]), 0, MOST_LIGHT)};
            row_store_color(out, x, adds ? v8_add(color, row_color(out, x)) : color);
            F8 nearness = f8_all(0);
            for (int s = 0; s < samples; s++)
                nearness = f8_max(nearness, f8_load(tile->sightings[row * samples + s].nearness));
            row_store(out, PLANE_NEARNESS, x, nearness);
        }
    }
}
