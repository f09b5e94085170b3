#include "support/unit.h"

#include "core/base/memory.h"
#include "output/codec/video.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WIDTH = 70, HEIGHT = 4, STRIDE = 80, UNTOUCHED = 1 };

typedef struct {
    uint8_t luma[HEIGHT][STRIDE], blue[HEIGHT / 2][STRIDE], red[HEIGHT / 2][STRIDE];
} Picture;

static Picture convert(const uint8_t *rgba, int width, bool scalar) {
    Picture picture;
    memset(&picture, UNTOUCHED, sizeof picture);
    YuvPlanes planes = {(uint8_t *)picture.luma, (uint8_t *)picture.blue, (uint8_t *)picture.red,
                        STRIDE, STRIDE};
    yuv_from_rgba(planes, rgba, width, HEIGHT, scalar);
    return picture;
}

// E'Y, E'Cb and E'Cr as ITU-R BT.709 defines them. Columns left of the picture repeat its first.
static Vec3 signals(const uint8_t *rgba, int width, int x, int y) {
    const uint8_t *pixel = rgba + 4 * (size_t)(y * width + (x < 0 ? 0 : x));
    double red = pixel[0] / 255.0, green = pixel[1] / 255.0, blue = pixel[2] / 255.0;
    double luma = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    return (Vec3){luma, (blue - luma) / 1.8556, (red - luma) / 1.5748};
}

static void check_against_the_standard(const Picture *picture, const uint8_t *rgba, int width) {
    const double tolerance = 0.51;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < width; x++)
            assert_near(picture->luma[y][x], 16 + 219 * signals(rgba, width, x, y).x, tolerance);
        assert_int_equal(picture->luma[y][width], UNTOUCHED);
    }
    for (int y = 0; y < HEIGHT; y += 2) {
        for (int x = 0; x < width; x += 2) {
            Vec3 mean = {0};
            for (int dy = 0; dy < 2; dy++)
                for (int dx = -1; dx <= 1; dx++)
                    mean = vec_add(
                        mean, vec_scale(signals(rgba, width, x + dx, y + dy), dx ? 0.125 : 0.25));
            int row = y / 2, column = x / 2;
            assert_near(picture->blue[row][column], 128 + 224 * mean.y, tolerance);
            assert_near(picture->red[row][column], 128 + 224 * mean.z, tolerance);
        }
        assert_int_equal(picture->red[y / 2][width / 2], UNTOUCHED);
    }
}

static void noise_of_any_width_follows_the_standard_in_both_kernels(void **state) {
    (void)state;
    Dice dice = {.seed = 709};
    for (int width = 2; width <= MOST_WIDTH; width += 2) {
        size_t size = (size_t)width * HEIGHT * 4;
        uint8_t *rgba = memory_alloc(size, 1);
        for (size_t i = 0; i < size; i++)
            rgba[i] = (uint8_t)dice_below(&dice, 256);
        Picture vector = convert(rgba, width, false), scalar = convert(rgba, width, true);
        check_against_the_standard(&vector, rgba, width);
        assert_memory_equal(&vector, &scalar, sizeof vector);
        free(rgba);
    }
}

static void full_colour_bars_have_their_published_values(void **state) {
    (void)state;
    static const uint8_t bars[][2][3] = {
        {{255, 255, 255}, {235, 128, 128}}, {{255, 255, 0}, {219, 16, 138}},
        {{0, 255, 255}, {188, 154, 16}},    {{0, 255, 0}, {173, 42, 26}},
        {{255, 0, 255}, {78, 214, 230}},    {{255, 0, 0}, {63, 102, 240}},
        {{0, 0, 255}, {32, 240, 118}},      {{0, 0, 0}, {16, 128, 128}}};
    for (int bar = 0; bar < COUNT_OF(bars); bar++) {
        uint8_t rgba[2 * HEIGHT][4] = {{0}};
        for (int i = 0; i < COUNT_OF(rgba); i++)
            memcpy(rgba[i], bars[bar][0], 3);
        Picture picture = convert((const uint8_t *)rgba, 2, false);
        const uint8_t found[3] = {picture.luma[0][0], picture.blue[0][0], picture.red[0][0]};
        assert_memory_equal(found, bars[bar][1], 3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_of_any_width_follows_the_standard_in_both_kernels),
        cmocka_unit_test(full_colour_bars_have_their_published_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
