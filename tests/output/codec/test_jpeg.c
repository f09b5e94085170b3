#include "output/codec/image.h"
#include "support/printout.h"
#include "support/unit.h"

enum { WIDTH = 37, HEIGHT = 21 };

static void a_picture_of_odd_size_decodes_to_itself(void **state) {
    (void)state;
    uint8_t rgba[HEIGHT][WIDTH][4] = {0};
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            rgba[y][x][0] = (uint8_t)(100 + 4 * x);
            rgba[y][x][1] = 40;
            rgba[y][x][2] = (uint8_t)(y % 2 ? 200 : 120); // stripes, which need full colour
        }
    Printout printout;
    FILE *stream = printout_open(&printout);
    jpeg_write(stream, (const uint8_t *)rgba, WIDTH, HEIGHT, JPEG_FULL_COLOR);
    printout_read(&printout, stream);
    assert_int_equal(printout.page.width, WIDTH);
    assert_int_equal(printout.page.height, HEIGHT);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            for (int channel = 0; channel < 3; channel++)
                assert_near(printout_pixel(printout.page, x, y)[channel], rgba[y][x][channel], 12);
    printout_release(&printout);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_of_odd_size_decodes_to_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
