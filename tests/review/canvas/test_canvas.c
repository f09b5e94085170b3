#include "core/simd/kernel.h"
#include "core/text/text.h"
#include "review/canvas/canvas.h"
#include "support/printout.h"
#include "support/unit.h"

static const Ink BLACK = {0, 0, 0, 255}, WHITE = {255, 255, 255, 255};

// The centre of what is white as x and y, and its area as z.
static Vec3 white_of(Canvas canvas) {
    Vec3 sum = {0};
    for (int y = 0; y < canvas.height; y++)
        for (int x = 0; x < canvas.width; x++)
            sum =
                vec_add(sum, vec_scale((Vec3){x + 0.5, y + 0.5, 1}, *printout_pixel(canvas, x, y)));
    return (Vec3){sum.x / sum.z, sum.y / sum.z, sum.z / 255};
}

static void expect_white(Canvas canvas, Spot centre, double area) {
    Vec3 white = white_of(canvas);
    assert_near(white.x, centre.x, 0.15);
    assert_near(white.y, centre.y, 0.15);
    assert_near(white.z / area, 1, 0.03);
    canvas_fill(canvas, BLACK);
}

static void shapes_have_their_true_centre_and_area(void **state) {
    (void)state;
    Canvas canvas = canvas_create(64, 64, BLACK);
    Dice dice = {.seed = 2};
    for (int i = 0; i < 50; i++) {
        Vec3 a = dice_vec(&dice, 12, 25), b = dice_vec(&dice, 40, 52);
        double radius = dice_between(&dice, 3, 9), width = dice_between(&dice, 1, 4);
        Spot from = {a.x, a.y}, to = {b.x, b.y};
        canvas_disc(canvas, from, radius, WHITE);
        expect_white(canvas, from, PI * radius * radius);
        canvas_ring(canvas, from, radius, width, WHITE);
        expect_white(canvas, from, 2 * PI * radius * width);
        canvas_line(canvas, from, to, width, WHITE);
        expect_white(canvas, (Spot){(a.x + b.x) / 2, (a.y + b.y) / 2},
                     width * hypot(b.x - a.x, b.y - a.y) + PI * width * width / 4);
    }
    canvas_destroy(canvas);
}

static void drawing_stays_inside_a_part(void **state) {
    (void)state;
    Canvas canvas = canvas_create(40, 40, BLACK), part = canvas_part(canvas, 10, 20, 8, 6);
    canvas_line(part, (Spot){-1e12, 3}, (Spot){1e12, 3}, 2, WHITE);
    canvas_line(part, (Spot){NAN, 0}, (Spot){INFINITY, 3}, 2, WHITE);
    expect_white(canvas, (Spot){14, 23}, 8 * 2);
    canvas_label(part, (Spot){-9, 9}, 30, WHITE, "MMM");
    canvas_disc(part, (Spot){0, 0}, 100, WHITE);
    canvas_fill(canvas_part(canvas, 50, 0, 5, 5), WHITE);
    expect_white(canvas, (Spot){14, 23}, 8 * 6);
    canvas_destroy(canvas);
}

static void a_long_label_ends_in_an_ellipsis(void **state) {
    (void)state;
    Canvas cut = canvas_create((int)lettering_width("mmm…", 20) + 2, 30, BLACK);
    Canvas expected = canvas_create(cut.width, 30, BLACK);
    double end = canvas_label(cut, (Spot){0, 20}, 20, WHITE, "mmmmmmmmmmmm");
    canvas_label(expected, (Spot){0, 20}, 20, WHITE, "mmm…");
    assert_near(end, lettering_width("mmm…", 20), 0);
    assert_true(white_of(cut).z > 50);
    assert_memory_equal(cut.rgba, expected.rgba, 4 * cut.width * cut.height);
    canvas_destroy(cut);
    canvas_destroy(expected);
}

static Canvas stripes(int side) {
    Canvas canvas = canvas_create(side, side, BLACK);
    for (int x = 0; x < side; x += 2)
        canvas_fill(canvas_part(canvas, x, 0, 1, side), WHITE);
    return canvas;
}

static void fine_stripes_copy_exactly_and_shrink_to_grey(void **state) {
    (void)state;
    Canvas picture = stripes(100), same = canvas_create(100, 100, BLACK);
    window_show(window_whole(100, 100), picture.rgba, same, !kernel_has_vectors());
    assert_memory_equal(same.rgba, picture.rgba, 4 * 100 * 100);
    Canvas small = canvas_part(same, 0, 0, 31, 31);
    window_show(window_whole(100, 100), picture.rgba, small, true);
    for (int x = 2; x < 29; x++)
        assert_near(*printout_pixel(small, x, 15), 127.5, 3);
    canvas_destroy(picture);
    canvas_destroy(same);
}

static void a_window_shows_a_spot_where_it_says(void **state) {
    (void)state;
    Canvas picture = canvas_create(200, 100, BLACK);
    Spot spot = {120.3, 40.6};
    canvas_disc(picture, spot, 12, WHITE);
    Window window = {200, 100, {90.5, 20.25, 170.5, 60.25}};
    for (int width = 60; width <= 240; width *= 2) {
        Canvas canvas = canvas_create(width, width / 2, BLACK);
        double scale = width / 80.0;
        Spot expected = {29.8 * scale, 20.35 * scale}, said = window_place(window, spot, canvas);
        assert_near(hypot(said.x - expected.x, said.y - expected.y), 0, 1e-9);
        window_show(window, picture.rgba, canvas, !kernel_has_vectors());
        expect_white(canvas, expected, PI * 144 * scale * scale);
        canvas_destroy(canvas);
    }
    canvas_destroy(picture);
}

static void a_window_holds_its_subject_inside_the_picture(void **state) {
    (void)state;
    Dice dice = {.seed = 3};
    for (int i = 0; i < 200; i++) {
        Vec3 x = dice_vec(&dice, 0, 321), y = dice_vec(&dice, 0, 97);
        Bounds subject = {fmin(x.x, x.y), fmin(y.x, y.y), fmax(x.x, x.y), fmax(y.x, y.y)};
        Bounds shown = window_round(321, 97, subject, 0.3).bounds;
        assert_true(shown.left >= 0 && shown.left <= subject.left);
        assert_true(shown.top >= 0 && shown.top <= subject.top);
        assert_true(shown.right >= subject.right && shown.right < 321.001);
        assert_true(shown.bottom >= subject.bottom && shown.bottom < 97.001);
        assert_near((shown.right - shown.left) / 321, (shown.bottom - shown.top) / 97, 1e-9);
        assert_true(shown.right - shown.left > 0.299 * 321);
    }
    assert_near(window_round(321, 97, BOUNDS_EMPTY, 0.3).bounds.right, 321, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_have_their_true_centre_and_area),
        cmocka_unit_test(drawing_stays_inside_a_part),
        cmocka_unit_test(a_long_label_ends_in_an_ellipsis),
        cmocka_unit_test(fine_stripes_copy_exactly_and_shrink_to_grey),
        cmocka_unit_test(a_window_shows_a_spot_where_it_says),
        cmocka_unit_test(a_window_holds_its_subject_inside_the_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
