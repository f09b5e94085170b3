// The id pass, against rays cast at the exact surfaces.
#include "support/unit.h"

#include "support/shoot.h"

#include <stdio.h>

enum { WIDTH = 90, HEIGHT = 66 };

// Under 1 inside the solid. It is convex, so it has one minimum along a ray.
static double gauge(const Superquadric *s, Vec3 p) {
    double ring = pow(fabs(p.x / s->size.x), 2 / s->e2) + pow(fabs(p.z / s->size.z), 2 / s->e2);
    return pow(pow(ring, s->e2 / s->e1) + pow(fabs(p.y / s->size.y), 2 / s->e1), s->e1 / 2);
}

// The depth at which the ray through (x, y) enters the piece, or infinity.
static double cast(const Pose *pose, int piece, double x, double y) {
    const Superquadric *solid = &pose->film->pieces[piece].part->shape.superquadric;
    Transform to_solid = transform_inverse(&pose->pieces[piece]);
    Vec3 eye = transform_point(&to_solid, pose->view.eye);
    Vec3 ray = transform_direction(&to_solid, view_ray(&pose->view, WIDTH, HEIGHT, x, y));
    double closest = -vec_dot(eye, ray) / vec_dot(ray, ray), radius = vec_length(solid->size);
    if (vec_length(vec_add(eye, vec_scale(ray, closest))) > radius)
        return INFINITY;
    double low = closest - radius / vec_length(ray), high = 2 * closest - low, outside = low;
    for (int step = 0; step < 26; step++) {
        double a = low + (high - low) * 0.45, b = high - (high - low) * 0.45;
        if (gauge(solid, vec_add(eye, vec_scale(ray, a))) <
            gauge(solid, vec_add(eye, vec_scale(ray, b))))
            high = b;
        else
            low = a;
    }
    if (gauge(solid, vec_add(eye, vec_scale(ray, low))) > 1)
        return INFINITY;
    for (int step = 0; step < 22; step++) {
        double middle = (outside + low) / 2;
        *(gauge(solid, vec_add(eye, vec_scale(ray, middle))) > 1 ? &outside : &low) = middle;
    }
    return low;
}

static int exact_id(const Pose *pose, double x, double y, double *depth) {
    int id = 0;
    *depth = INFINITY;
    for (int piece = 0; piece < pose->film->piece_count; piece++) {
        double found = cast(pose, piece, x, y);
        if (found < *depth) {
            *depth = found;
            id = piece + 1;
        }
    }
    return id;
}

static bool seen_within_half_a_pixel(const Pose *pose, double x, double y, int id) {
    double depth;
    for (int k = 0; k < 64; k++)
        if (exact_id(pose, x + 0.5 * cos(k * 0.0982), y + 0.5 * sin(k * 0.0982), &depth) == id)
            return true;
    return false;
}

// Solids overlap on the screen, but each has a slab of depth to itself: where two cut through each
// other, a tiny error in either moves the seam by any amount.
static Shoot random_film(Dice *dice, Quality quality) {
    char set[2048];
    int used = 0;
    for (int k = 0; k < 4; k++) {
        Vec3 at = dice_vec(dice, -0.6, 0.6), size = dice_vec(dice, 0.1, 0.55);
        Vec3 turn = dice_vec(dice, -180, 180), shape = dice_vec(dice, 0.05, 2);
        used += snprintf(
            set + used, sizeof set - (size_t)used,
            "  p%d: {at: [%f, %f, %d], size: [%f, %f, %f], turn: [%f, %f, %f], shape: [%f, %f]}\n",
            k, at.x * (k + 1), at.y * (k + 1), -2 * k, size.x, size.y, size.z, turn.x, turn.y,
            turn.z, shape.x, shape.y);
    }
    // The camera closes in, so the meshes must suit its last frame and not its first.
    return shoot_start(
        (RenderOptions){.quality = quality},
        "dowel: 1\nfps: 10\nduration: 1\nsize: [%d, %d]\nset:\n%s"
        "shots: [{name: a, from: 0, camera: {at: [[0, [0, 0, 30]], [0.9, [0.2, 0.1, 1.7]]],"
        " target: [0, 0, -1], fov: %f}}]\n",
        WIDTH, HEIGHT, set, dice_between(dice, 30, 70));
}

static void ids_match_rays_cast_at_the_exact_surfaces(void **state) {
    (void)state;
    Dice dice = {.seed = 1};
    int covered = 0, close_in_depth = 0;
    for (int film = 0; film < 20; film++) {
        Shoot shoot = random_film(&dice, QUALITY_FINAL);
        IdPass pass = renderer_draw_ids(shoot.renderer, 9);
        const Pose *pose = renderer_pose(shoot.renderer);
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++) {
                double depth, inverse_depth = pass.inverse_depth[y * WIDTH + x];
                int id = pass.ids[y * WIDTH + x];
                assert_true((id == 0) == (inverse_depth == 0));
                if (id != exact_id(pose, x + 0.5, y + 0.5, &depth)) {
                    assert_true(seen_within_half_a_pixel(pose, x + 0.5, y + 0.5, id));
                } else if (id) {
                    double pixel = 2 * depth / (pose->view.focal * HEIGHT);
                    assert_true(1 / inverse_depth >
                                depth - pixel / 10); // a mesh is inside its solid
                    close_in_depth += 1 / inverse_depth < depth + pixel; // but for at its rim
                    covered++;
                }
            }
        shoot_end(&shoot);
    }
    assert_true(covered > 10000 && close_in_depth > 0.97 * covered);
}

static void ids_do_not_depend_on_the_quality(void **state) {
    (void)state;
    Shoot final = random_film(&(Dice){.seed = 2}, QUALITY_FINAL);
    IdPass expected = renderer_draw_ids(final.renderer, 8);
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_MASTER; quality++) {
        Shoot other = random_film(&(Dice){.seed = 2}, quality);
        renderer_draw_color(other.renderer, 8);
        IdPass pass = renderer_draw_ids(other.renderer, 8);
        assert_memory_equal(pass.ids, expected.ids, sizeof(uint16_t) * WIDTH * HEIGHT);
        assert_memory_equal(pass.inverse_depth, expected.inverse_depth,
                            sizeof(float) * WIDTH * HEIGHT);
        shoot_end(&other);
    }
    shoot_end(&final);
}

static void a_floor_passing_under_the_camera_has_no_holes(void **state) {
    (void)state;
    const char *const floors[] = {"shape: [0.1, 0.1]", "facets: [4, 1]", "facets: [12, 1]"};
    for (int k = 0; k < 3; k++) {
        Shoot shoot = shoot_start(
            (RenderOptions){0},
            "dowel: 1\nfps: 10\nduration: 2\nsize: [%d, %d]\n"
            "set: {floor: {at: [0, -0.1, 0], size: [200, 0.1, 200], %s}}\n"
            "shots: [{name: a, from: 0, camera: {at: [[0, [-9, 1.5, 4]], [1.9, [9, 0.02, -3]]],"
            " target: [30, 0, 10], fov: 70}}]\n",
            WIDTH, HEIGHT, floors[k]);
        for (int frame = 0; frame < 20; frame++) {
            IdPass pass = renderer_draw_ids(shoot.renderer, frame);
            const View *view = &renderer_pose(shoot.renderer)->view;
            for (int y = 0; y < HEIGHT; y++)
                for (int x = 0; x < WIDTH; x++) {
                    double fall = -view_ray(view, WIDTH, HEIGHT, x + 0.5, y + 0.5).y;
                    if (fall < 0 || fall > 0.03)
                        assert_int_equal(pass.ids[y * WIDTH + x], fall > 0);
                    if (fall > 0.03)
                        assert_near(fall / pass.inverse_depth[y * WIDTH + x], view->eye.y, 0.003);
                }
        }
        shoot_end(&shoot);
    }
}

// The pieces' numbers leave only 16 bits for the triangle.
static void the_last_of_the_most_pieces_keeps_its_id(void **state) {
    (void)state;
    Shoot shoot =
        shoot_start((RenderOptions){0},
                    "dowel: 1\nduration: 0.05\nsize: [%d, %d]\n"
                    "set: {p: {at: [-65534, 0, 0], size: [0.2, 0.2, 0.2], row: {count: 65535, "
                    "step: [1, 0, 0]}}}\n"
                    "shots: [{name: a, from: 0, camera: {at: [0, 0, 1], target: [0, 0, 0]}}]\n",
                    WIDTH, HEIGHT);
    int middle = HEIGHT / 2 * WIDTH + WIDTH / 2;
    assert_int_equal(renderer_draw_ids(shoot.renderer, 0).ids[middle], 65535);
    const uint8_t *pixel = renderer_draw_color(shoot.renderer, 0) + 4 * middle;
    assert_true(pixel[0] > pixel[2] + 30); // wood, not sky
    shoot_end(&shoot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ids_match_rays_cast_at_the_exact_surfaces),
        cmocka_unit_test(ids_do_not_depend_on_the_quality),
        cmocka_unit_test(a_floor_passing_under_the_camera_has_no_holes),
        cmocka_unit_test(the_last_of_the_most_pieces_keeps_its_id),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
