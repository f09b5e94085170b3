#include "output/codec/yuv_kernel.h"

#include "core/simd/simd.h"

#include <stddef.h>
#include <string.h>

// A block is two rows of BLOCK pixels, which give a lane of each chroma plane.
enum { BLOCK = 2 * LANES, PIXEL = 4, LANE_BYTES = LANES * PIXEL };

// BT.709's weights times 219/255 (luma) and 224/255 (chroma), in units of 2^-16. The luma weights
// add up to 219/255 and the chroma weights to 0, so that white is 235 and greys have no colour.
enum { FRACTION_BITS = 16 };
static const int32_t LUMA[3] = {11966, 40254, 4064};
static const int32_t BLUE[3] = {-6596, -22188, 28784};
static const int32_t RED[3] = {28784, -26145, -2639};

// A chroma sample is the sum of [1 2 1] in each of two rows: 2^3 pixels in all.
enum { CHROMA_SUM_BITS = 3 };

// Red and blue share a lane, 16 bits each, which leaves room to add up pixels.
typedef struct {
    I8 red_blue, green;
} Sums;

SIMD_INLINE Sums load_pixels(const uint8_t *from) {
    I8 words = i8_load_words(from);
    return (Sums){i8_and(words, i8_all(0x00ff00ff)),
                  i8_and(i8_shift_right(words, 8), i8_all(0xff))};
}

SIMD_INLINE Sums add(Sums a, Sums b) {
    return (Sums){i8_add(a.red_blue, b.red_blue), i8_add(a.green, b.green)};
}

// offset + weights · sums / 2^bits, rounded. It is never negative, and stays below 2^27 throughout.
SIMD_INLINE I8 weigh(Sums sums, const int32_t weights[3], int32_t offset, int bits) {
    I8 red = i8_mul(i8_and(sums.red_blue, i8_all(0xffff)), i8_all(weights[0]));
    I8 green = i8_mul(sums.green, i8_all(weights[1]));
    I8 blue = i8_mul(i8_shift_right(sums.red_blue, 16), i8_all(weights[2]));
    I8 bias = i8_all((2 * offset + 1) << (bits - 1));
    return i8_shift_right(i8_add(i8_add(red, green), i8_add(blue, bias)), bits);
}

// Writes the luma of eight pixels in each row. Returns each column plus the one to its left.
SIMD_INLINE Sums convert_half(uint8_t *luma, int luma_stride, const uint8_t *upper,
                              const uint8_t *lower) {
    Sums above = load_pixels(upper), below = load_pixels(lower);
    i8_store_bytes(luma, weigh(above, LUMA, 16, FRACTION_BITS));
    i8_store_bytes(luma + luma_stride, weigh(below, LUMA, 16, FRACTION_BITS));
    return add(add(above, below), add(load_pixels(upper - PIXEL), load_pixels(lower - PIXEL)));
}

// Also reads the pixel to the left of each row.
SIMD_INLINE void convert_block(const YuvPlanes *to, const uint8_t *upper, const uint8_t *lower) {
    Sums left = convert_half(to->luma, to->luma_stride, upper, lower);
    Sums right =
        convert_half(to->luma + LANES, to->luma_stride, upper + LANE_BYTES, lower + LANE_BYTES);
    Sums sums = {i8_add_pairs(left.red_blue, right.red_blue),
                 i8_add_pairs(left.green, right.green)};
    i8_store_bytes(to->blue, weigh(sums, BLUE, 128, FRACTION_BITS + CHROMA_SUM_BITS));
    i8_store_bytes(to->red, weigh(sums, RED, 128, FRACTION_BITS + CHROMA_SUM_BITS));
}

// A block that starts a row or is cut short by its end, by way of copies with room round them.
static void convert_edge(const YuvPlanes *to, const uint8_t *const rows[2], bool starts_row,
                         size_t count) {
    uint8_t pixels[2][(1 + BLOCK) * PIXEL] = {{0}};
    for (int row = 0; row < 2; row++) {
        memcpy(pixels[row], starts_row ? rows[row] : rows[row] - PIXEL, PIXEL);
        memcpy(pixels[row] + PIXEL, rows[row], count * PIXEL);
    }
    uint8_t luma[2 * BLOCK], blue[LANES], red[LANES];
    convert_block(&(YuvPlanes){luma, blue, red, BLOCK, LANES}, pixels[0] + PIXEL,
                  pixels[1] + PIXEL);
    memcpy(to->luma, luma, count);
    memcpy(to->luma + to->luma_stride, luma + BLOCK, count);
    memcpy(to->blue, blue, count / 2);
    memcpy(to->red, red, count / 2);
}

void KERNEL(yuv_convert)(YuvPlanes planes, const uint8_t *rgba, int width, int height) {
    for (ptrdiff_t y = 0; y < height; y += 2) {
        for (ptrdiff_t x = 0; x < width; x += BLOCK) {
            const uint8_t *rows[2] = {rgba + (y * width + x) * PIXEL,
                                      rgba + ((y + 1) * width + x) * PIXEL};
            ptrdiff_t chroma = y / 2 * planes.chroma_stride + x / 2;
            YuvPlanes to = {planes.luma + y * planes.luma_stride + x, planes.blue + chroma,
                            planes.red + chroma, planes.luma_stride, planes.chroma_stride};
            ptrdiff_t count = width - x < BLOCK ? width - x : BLOCK;
            if (x > 0 && count == BLOCK)
                convert_block(&to, rows[0], rows[1]);
            else
                convert_edge(&to, rows, x == 0, (size_t)count);
        }
    }
}
