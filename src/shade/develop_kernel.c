// Linear light to 8-bit sRGB.
#include "shade/noise.h"
#include "shade/shade.h"

#include <string.h>

// Light up to the knee is shown as it is. Above it, the curve bends smoothly toward white.
static const float KNEE = 0.45F;
// Lets the shoulder reach white at a light of 4, not at infinity.
static const float HEADROOM = 0.651F;

LANES_INLINE F8 tone(F8 light) {
    F8 over = f8_max(f8_sub(light, f8_all(KNEE)), f8_all(0));
    F8 shoulder = f8_div(over, f8_line(over, 1 / HEADROOM, 1));
    return f8_add(f8_min(light, f8_all(KNEE)), shoulder);
}

// From 0 to 255. A cubic in the fourth root follows the sRGB curve to within 0.12 of a level.
LANES_INLINE F8 encode(F8 linear) {
    F8 root = f8_sqrt(f8_sqrt(linear));
    F8 curve = f8_mad(f8_line(root, -33.922179F, 240.68753F), root, f8_all(66.766654F));
    curve = f8_mad(curve, root, f8_all(-18.613803F));
    return f8_select(f8_greater(linear, f8_all(0.0031308F)), curve, f8_scale(linear, 12.92F * 255));
}

// Triangular noise of one level either way, fixed to the pixel, plus the half that rounds.
LANES_INLINE F8 dither(int x, int y) {
    I8 key = i8_add(i8_ramp(), i8_all(x + y * LIMIT_PICTURE_SIDE));
    I8 bits = noise_hash(noise_hash(i8_mul(key, i8_all(NOISE_X))));
    I8 sum = i8_add(i8_shift_right(bits, 24), i8_and(i8_shift_right(bits, 16), i8_all(255)));
    return f8_line(f8_from_i8(sum), 1.0F / 256, 0.5F - 255.0F / 256);
}

LANES_INLINE I8 level(const float *light, F8 grain) {
    F8 exact = encode(tone(f8_load(light)));
    // Black stays black.
    return i8_floor(f8_clamp(f8_add(exact, f8_min(grain, f8_add(exact, f8_all(0.5F)))), 0, 255));
}

void KERNEL(develop_tile)(const TileLight *light, Rect area, uint8_t *picture, int width) {
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x += LANES) {
            const float(*row)[LANES] = light->rows[strip_row(x - area.left, y - area.top)];
            F8 grain = dither(x, y);
            I8 rgba = i8_or(level(row[0], grain), i8_shift_left(i8_all(255), 24));
            rgba = i8_or(rgba, i8_shift_left(level(row[1], grain), 8));
            rgba = i8_or(rgba, i8_shift_left(level(row[2], grain), 16));
            uint8_t *out = picture + 4 * ((size_t)y * (size_t)width + (size_t)x);
            if (x + LANES <= area.right) {
                i8_store_words(out, rgba);
            } else {
                uint8_t last[4 * LANES];
                i8_store_words(last, rgba);
                memcpy(out, last, 4 * (size_t)(area.right - x));
            }
        }
}
