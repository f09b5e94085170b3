#include "support/unit.h"

#include "film/shape/collision.h"
#include "film/shape/superquadric.h"

static Mesh *box(double x, double y, double z) {
    return superquadric_mesh(&(Superquadric){{x, y, z}, 1, 1, .facets_round = 4, .facets_down = 1},
                             1);
}

static Mesh *ball(double radius) {
    return superquadric_mesh(&(Superquadric){{radius, radius, radius}, .e1 = 1, .e2 = 1}, 1e-4);
}

// Takes both meshes.
static double depth_of(Mesh *mesh, Vec3 at, Angles turn, Mesh *other) {
    Transform place = transform_make(at, turn);
    double depth = epa_depth(mesh, &place, other, &TRANSFORM_IDENTITY, 0);
    mesh_destroy(mesh);
    mesh_destroy(other);
    return depth;
}

static const Angles SQUARE = {0, 0, 0};

static void known_shapes_have_their_known_depths(void **state) {
    (void)state;
    assert_near(depth_of(box(1, 1, 1), (Vec3){1.7, 0.2, 0}, SQUARE, box(1, 1, 1)), 0.3, 1e-6);
    assert_near(depth_of(box(1, 1, 1), (Vec3){2.1, 0, 0}, SQUARE, box(1, 1, 1)), 0, 0);
    assert_near(depth_of(box(1, 1, 1), (Vec3){0, 2.3, 0}, (Angles){0, 45, 0}, box(5, 1, 5)),
                sqrt(2) - 1.3, 1e-4);
    assert_near(depth_of(ball(0.3), (Vec3){0.2, 0.2, 0.1}, SQUARE, ball(0.2)), 0.2, 1e-3);
    assert_near(depth_of(ball(0.3), (Vec3){0.3, 0.3, 0.3}, SQUARE, ball(0.2)), 0, 0);
}

static void a_thin_thing_does_not_bound_the_depth(void **state) {
    (void)state;
    assert_near(depth_of(ball(0.1), (Vec3){0.02, 0, 0}, SQUARE, box(1e-4, 2, 2)), 0.0801, 3e-4);
    assert_near(depth_of(box(1e-4, 2, 1e-4), (Vec3){0.03, 0, 0.04}, SQUARE, ball(0.1)), 0.05, 5e-4);
}

static Mesh *any_mesh(Dice *dice) {
    bool carved = dice_between(dice, 0, 1) < 0.7;
    return superquadric_mesh(
        &(Superquadric){dice_vec(dice, 0.02, 0.5), dice_between(dice, 0.1, 1.5),
                        dice_between(dice, 0.1, 1.5), .facets_round = carved ? 8 : 0,
                        .facets_down = carved ? 3 : 0},
        0.005);
}

// The least overlap along many directions, each nudged while that lessens it.
static double searched_depth(Dice *dice, Mesh *const meshes[2], const Transform places[2]) {
    double least = INFINITY;
    for (int start = 0; start < 12; start++) {
        Vec3 best = vec_unit(dice_vec(dice, -1, 1));
        double own = INFINITY;
        for (int step = 0; step < 400; step++) {
            Vec3 way = vec_unit(vec_add(best, vec_scale(dice_vec(dice, -1, 1), 2.0 / (1 + step))));
            double overlap =
                vec_dot(way, vec_sub(mesh_support(meshes[0], &places[0], way),
                                     mesh_support(meshes[1], &places[1], vec_scale(way, -1))));
            best = overlap < own ? way : best;
            own = fmin(own, overlap);
        }
        least = fmin(least, own);
    }
    return fmax(least, 0);
}

static void random_pairs_agree_with_a_search_and_with_their_gap(void **state) {
    (void)state;
    Dice dice = {.seed = 14};
    int overlapping = 0;
    for (int trial = 0; trial < 60; trial++) {
        Mesh *meshes[2];
        Transform places[2];
        for (int k = 0; k < 2; k++) {
            Vec3 turn = dice_vec(&dice, -180, 180);
            meshes[k] = any_mesh(&dice);
            places[k] =
                transform_make(dice_vec(&dice, -0.3, 0.3), (Angles){turn.x, turn.y, turn.z});
        }
        double depth = epa_depth(meshes[0], &places[0], meshes[1], &places[1], 0);
        double searched = searched_depth(&dice, meshes, places);
        assert_true(depth <= searched * 1.01 + 1e-9);
        assert_true(depth >= searched - 0.02);
        assert_int_equal(depth > 0,
                         gjk_distance(meshes[0], &places[0], meshes[1], &places[1]).distance == 0);
        assert_near(epa_depth(meshes[0], &places[0], meshes[1], &places[1], depth), depth, 0);
        overlapping += depth > 0;
        mesh_destroy(meshes[0]);
        mesh_destroy(meshes[1]);
    }
    assert_in_range(overlapping, 15, 55);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_shapes_have_their_known_depths),
        cmocka_unit_test(a_thin_thing_does_not_bound_the_depth),
        cmocka_unit_test(random_pairs_agree_with_a_search_and_with_their_gap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
