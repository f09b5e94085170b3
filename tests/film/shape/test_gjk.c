#include "support/unit.h"

#include "film/shape/collision.h"
#include "film/shape/superquadric.h"

static const Superquadric BOX = {{0.3, 0.1, 0.2}, 1, 1, .facets_round = 4, .facets_down = 1};
static const Superquadric BALL = {{0.1, 0.1, 0.1}, .e1 = 1, .e2 = 1};

// A ball is as far from a box as its centre is, less its radius. The grid of places brings it to
// the box's faces, edges and corners, and inside it.
static void a_ball_is_its_known_distance_from_a_turned_box(void **state) {
    (void)state;
    Mesh *box = superquadric_mesh(&BOX, 1), *ball = superquadric_mesh(&BALL, 5e-5);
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
    Mesh *box = superquadric_mesh(&BOX, 1);
    Transform below = TRANSFORM_IDENTITY;
    for (int step = 0; step < 8; step++) {
        Transform above = transform_make((Vec3){0, step * 0.05, 0}, (Angles){90, 0, 0});
        assert_near(gjk_distance(box, &above, box, &below).distance, fmax(step * 0.05 - 0.2, 0),
                    1e-6);
    }
    mesh_destroy(box);
}

// Two plates at x = ±1, which are not convex together, with a ball of radius 0.1 between them.
static void a_mesh_of_several_hulls_is_hollow_between_them(void **state) {
    (void)state;
    float corners[16][3];
    for (int i = 0; i < 16; i++) {
        corners[i][0] = (i < 8 ? -1.0F : 1.0F) + (i & 1 ? 0.2F : -0.2F);
        corners[i][1] = i & 2 ? 1 : -1;
        corners[i][2] = i & 4 ? 1 : -1;
    }
    Mesh plates = {corners, 16, .reach = {1.2, 1, 1}, .hull_ends = (int[]){8, 16}, .hull_count = 2};
    Mesh *ball = superquadric_mesh(&BALL, 5e-5);
    Transform here = TRANSFORM_IDENTITY, there = here;
    for (int step = -8; step <= 8; step++) {
        there.origin.x = step * 0.1;
        double clearance = 0.7 - fabs(there.origin.x);
        assert_near(gjk_distance(ball, &there, &plates, &here).distance, fmax(clearance, 0), 1e-4);
        assert_near(epa_depth(&plates, &here, ball, &there, 0), fmax(-clearance, 0), 1e-3);
    }
    mesh_destroy(ball);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_is_its_known_distance_from_a_turned_box),
        cmocka_unit_test(a_mesh_of_several_hulls_is_hollow_between_them),
        cmocka_unit_test(crossed_boxes_meet_between_their_corners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
