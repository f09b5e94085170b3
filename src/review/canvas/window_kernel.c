// The vertical pass of window_show()'s filter.
#include "core/simd/simd.h"
#include "review/canvas/canvas.h"

#include <string.h>

SIMD_INLINE F8 channel_of(I8 pixels, int channel) {
    return f8_from_i8(i8_and(i8_shift_right(pixels, 8 * channel), i8_all(255)));
}

// Reads no more than `count` pixels.
SIMD_INLINE I8 load_pixels(const uint8_t *from, int count) {
    if (count >= LANES)
        return i8_load_words(from);
    uint8_t last[4 * LANES] = {0};
    return i8_load_words(memcpy(last, from, 4 * (size_t)count));
}

void KERNEL(window_blend_rows)(const Tap *taps, int count, const uint8_t *rgba, int width,
                               int first, int end, float *const colors[3]) {
    for (int x = first; x < end; x += LANES) {
        V8 sum = {f8_all(0), f8_all(0), f8_all(0)};
        for (const Tap *tap = taps; tap < taps + count; tap++) {
            I8 pixels = load_pixels(rgba + 4 * ((size_t)tap->source * (size_t)width + (size_t)x),
                                    width - x);
            V8 color = {channel_of(pixels, 0), channel_of(pixels, 1), channel_of(pixels, 2)};
            sum = v8_mad(color, f8_all(tap->weight), sum);
        }
        f8_store(colors[0] + x, sum.x);
        f8_store(colors[1] + x, sum.y);
        f8_store(colors[2] + x, sum.z);
    }
}
