#include "support/unit.h"

#include "film/shape/gjk.h"

static const Solid BOX = {{0.3, 0.1, 0.2}, 1, 1, .facets_round = 4, .facets_down = 1};
static const Solid BALL = {{0.1, 0.1, 0.1}, .e1 = 1, .e2 = 1};

// A ball is as far from a box as its centre is, less its radius. The grid of places brings it to
// the box's faces, edges and corners, and inside it.
static void a_ball_is_its_known_distance_from_a_turned_box(void **state) {
    (void)state;
    Mesh *box = mesh_create(&BOX, 1), *ball = mesh_create(&BALL, 5e-5);
    Transform stand = transform_make((Vec3){1, 2, 3}, (Angles){20, 50, -70});
    for (int i = 0; i < 7 * 7 * 7; i++) {
        int across = i % 7 - 3, up = i / 7 % 7 - 3, along = i / 49 - 3;
        Vec3 at = vec_scale((Vec3){across, up, along}, 0.17);
        Vec3 out = {fmax(fabs(at.x) - BOX.size.x, 0), fmax(fabs(at.y) - BOX.size.y, 0),
                    fmax(fabs(at.z) - BOX.size.z, 0)};
        Transform place =
            transform_scaled(transform_make(transform_point(&stand, at), (Angles){i, i, 0}), 1.5);
        double known = fmax(vec_length(out) - 0.15, 0);
        assert_near(gjk_distance(ball, &place, box, &stand).distance, known, 1e-4);
        assert_near(gjk_distance(box, &stand, ball, &place).distance, known, 1e-4);
    }
    mesh_destroy(box);
    mesh_destroy(ball);
}

// No corner of either is near the other.
static void crossed_boxes_meet_between_their_corners(void **state) {
    (void)state;
    Mesh *box = mesh_create(&BOX, 1);
    Transform below = TRANSFORM_IDENTITY;
    for (int step = 0; step < 8; step++) {
        Transform above = transform_make((Vec3){0, step * 0.05, 0}, (Angles){90, 0, 0});
        assert_near(gjk_distance(box, &above, box, &below).distance, fmax(step * 0.05 - 0.2, 0),
                    1e-6);
    }
    mesh_destroy(box);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_is_its_known_distance_from_a_turned_box),
        cmocka_unit_test(crossed_boxes_meet_between_their_corners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
