#include "support/unit.h"

#include "core/base/memory.h"
#include "core/math/exact.h"
#include "film/shape/shape.h"

#include <stdlib.h>

static Vec3 corner(const Mesh *mesh, int triangle, int k) {
    return mesh_vertex(mesh, mesh->triangles[triangle][k % 3]);
}

static Vec3 area_vector(const Mesh *mesh, int triangle) {
    Vec3 a = corner(mesh, triangle, 0);
    return vec_scale(
        vec_cross(vec_sub(corner(mesh, triangle, 1), a), vec_sub(corner(mesh, triangle, 2), a)),
        0.5);
}

static Vec3 normal_at(const Mesh *mesh, int triangle, Vec3 point) {
    double n[3];
    for (int k = 0; k < 3; k++) {
        const float *row = mesh->normals[triangle].rows[k];
        n[k] = vec_dot((Vec3){row[0], row[1], row[2]}, point) + row[3];
    }
    return (Vec3){n[0], n[1], n[2]};
}

static double volume_of(const Mesh *mesh) {
    double volume = 0;
    for (int t = 0; t < mesh->triangle_count; t++)
        volume += vec_dot(corner(mesh, t, 0), area_vector(mesh, t)) / 3;
    return volume;
}

// The area of the triangles that face exactly toward `direction`.
static double area_facing(const Mesh *mesh, Vec3 direction) {
    double area = 0;
    for (int t = 0; t < mesh->triangle_count; t++)
        if (vec_dot(vec_unit(area_vector(mesh, t)), direction) > 1 - 1e-12)
            area += vec_length(area_vector(mesh, t));
    return area;
}

static int compare_edges(const void *a, const void *b) {
    uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

// Every edge is used once in each direction, and the mesh is one sphere-like shell.
static void assert_closed(const Mesh *mesh) {
    size_t count = 3 * (size_t)mesh->triangle_count;
    uint64_t *edges = memory_alloc(count, sizeof *edges);
    for (size_t i = 0; i < count; i++)
        edges[i] =
            (uint64_t)mesh->triangles[i / 3][i % 3] << 32 | mesh->triangles[i / 3][(i + 1) % 3];
    qsort(edges, count, sizeof *edges, compare_edges);
    for (size_t i = 0; i < count; i++) {
        uint64_t reverse = edges[i] << 32 | edges[i] >> 32;
        assert_true(reverse != edges[i] && (i == 0 || edges[i] != edges[i - 1]));
        assert_non_null(bsearch(&reverse, edges, count, sizeof *edges, compare_edges));
    }
    assert_int_equal(2 * mesh->vertex_count - mesh->triangle_count, 4);
    free(edges);
}

static Superquadric random_solid(Dice *dice, bool tapered) {
    Superquadric solid = {.size = dice_vec(dice, -4, 0)};
    solid.size = (Vec3){exp(solid.size.x), exp(solid.size.y), exp(solid.size.z)};
    // Clamped, so that both ends of the range come up.
    solid.e1 = clamp(dice_between(dice, -0.2, 2.2), 0.05, 2);
    solid.e2 = clamp(dice_between(dice, -0.2, 2.2), 0.05, 2);
    solid.taper_x = tapered ? dice_between(dice, -0.95, 0.95) : 0;
    solid.taper_z = tapered ? dice_between(dice, -0.95, 0.95) : 0;
    return solid;
}

static double beta(double a, double b) {
    return tgamma(a) * tgamma(b) / tgamma(a + b);
}

// Slices of area a c e2 B(e2/2, e2/2) r(y)² (1 + taper_x taper_z (y/b)²), integrated over y.
static double exact_volume(const Superquadric *s) {
    double slice = s->size.x * s->size.z * s->e2 * beta(s->e2 / 2, s->e2 / 2);
    double taper = s->taper_x * s->taper_z * beta(1.5 * s->e1, s->e1 + 1);
    return slice * s->size.y * s->e1 * (beta(s->e1 / 2, s->e1 + 1) + taper);
}

// 1 on the surface, and in proportion to the distance from the middle when there is no taper.
static double gauge(const Superquadric *s, Vec3 p) {
    double y = p.y / s->size.y;
    double x = p.x / s->size.x / (1 - s->taper_x * y), z = p.z / s->size.z / (1 - s->taper_z * y);
    double ring = pow(pow(fabs(x), 2 / s->e2) + pow(fabs(z), 2 / s->e2), s->e2 / 2);
    return pow(pow(ring, 2 / s->e1) + pow(fabs(y), 2 / s->e1), s->e1 / 2);
}

static Vec3 random_surface_point(Dice *dice, const Superquadric *s) {
    Vec3 ray = dice_vec(dice, -1, 1);
    Vec3 u = vec_scale(ray, 1 / gauge(&(Superquadric){{1, 1, 1}, s->e1, .e2 = s->e2}, ray));
    return (Vec3){s->size.x * u.x * (1 - s->taper_x * u.y), s->size.y * u.y,
                  s->size.z * u.z * (1 - s->taper_z * u.y)};
}

static double distance_to_triangle(const Mesh *mesh, int t, Vec3 point) {
    Vec3 normal = vec_unit(area_vector(mesh, t));
    double nearest = INFINITY;
    bool over = true;
    for (int k = 0; k < 3; k++) {
        Vec3 edge = vec_sub(corner(mesh, t, k + 1), corner(mesh, t, k));
        Vec3 offset = vec_sub(point, corner(mesh, t, k));
        double share = clamp(vec_dot(offset, edge) / vec_dot(edge, edge), 0, 1);
        nearest = fmin(nearest, vec_distance(offset, vec_scale(edge, share)));
        over = over && vec_dot(vec_cross(edge, offset), normal) > 0;
    }
    return over ? fabs(vec_dot(vec_sub(point, corner(mesh, t, 0)), normal)) : nearest;
}

static bool is_within(const Mesh *mesh, Vec3 point, double distance) {
    for (int t = 0; t < mesh->triangle_count; t++)
        if (distance_to_triangle(mesh, t, point) <= distance)
            return true;
    return false;
}

static void smooth_meshes_are_closed_with_the_exact_volume(void **state) {
    (void)state;
    Dice dice = {.seed = 1};
    for (int i = 0; i < 60; i++) {
        Superquadric solid = random_solid(&dice, i % 2);
        Mesh *mesh =
            superquadric_mesh(&solid, fmin(solid.size.x, fmin(solid.size.y, solid.size.z)) / 500);
        assert_closed(mesh);
        assert_near(volume_of(mesh) / exact_volume(&solid), 1, 0.006);
        mesh_destroy(mesh);
    }
}

static void smooth_meshes_stay_within_the_tolerance(void **state) {
    (void)state;
    Dice dice = {.seed = 2};
    for (int i = 0; i < 120; i++) {
        Superquadric solid = random_solid(&dice, i % 2);
        double tolerance = vec_length(solid.size) * exp(dice_between(&dice, -6, -3));
        Mesh *mesh = superquadric_mesh(&solid, tolerance);
        assert_closed(mesh);
        for (int v = 0; v < mesh->vertex_count; v++)
            assert_near(gauge(&solid, mesh_vertex(mesh, (uint32_t)v)), 1, 1e-5);
        for (int k = 0; k < 100; k++)
            assert_true(is_within(mesh, random_surface_point(&dice, &solid), tolerance));
        mesh_destroy(mesh);
    }
}

static Vec3 numeric_normal(const Superquadric *solid, Vec3 p) {
    const double h = 1e-7;
    Vec3 steps[3] = {{h, 0, 0}, {0, h, 0}, {0, 0, h}};
    double slope[3];
    for (int k = 0; k < 3; k++)
        slope[k] = gauge(solid, vec_add(p, steps[k])) - gauge(solid, vec_sub(p, steps[k]));
    return vec_unit((Vec3){slope[0], slope[1], slope[2]});
}

static void smooth_normals_are_the_surfaces_own(void **state) {
    (void)state;
    Dice dice = {.seed = 3};
    for (int i = 0; i < 20; i++) {
        Superquadric solid = random_solid(&dice, i % 2);
        solid.e1 = fmin(solid.e1, 1.2); // nearer 2, there are creases with no one normal
        solid.e2 = fmin(solid.e2, 1.2);
        Mesh *mesh = superquadric_mesh(&solid, vec_length(solid.size) / 200);
        for (int k = 0; k < 3 * mesh->triangle_count; k++) {
            Vec3 p = corner(mesh, k / 3, k);
            assert_vec_near(normal_at(mesh, k / 3, p), numeric_normal(&solid, p), 2e-3);
        }
        mesh_destroy(mesh);
    }
}

// 1 on the surface of a solid with a bulge and a shear.
static double lopsided_gauge(const Superquadric *s, Vec3 p) {
    double x = p.x - s->shear.x_by_z * p.z, y = p.y - s->shear.y_by_x * x - s->shear.y_by_z * p.z;
    double ahead = x + s->size.x * s->bulge;
    return gauge(s, (Vec3){ahead / (ahead > 0 ? 1 + s->bulge : 1 - s->bulge), y, p.z});
}

static Superquadric random_lopsided_solid(Dice *dice, bool tapered) {
    Superquadric solid = random_solid(dice, tapered);
    solid.size = dice_vec(dice, 0.2, 1);
    solid.e1 = fmin(solid.e1, 1.2);
    solid.e2 = fmin(solid.e2, 1.2);
    solid.bulge = dice_between(dice, -0.8, 0.8);
    Vec3 shear = dice_vec(dice, -0.7, 0.7);
    solid.shear = (Shear){shear.x, shear.y, shear.z};
    return solid;
}

static void assert_within_reach(const Mesh *mesh) {
    for (int v = 0; v < mesh->vertex_count; v++) {
        Vec3 p = mesh_vertex(mesh, (uint32_t)v), reach = vec_scale(mesh->reach, 1 + 1e-6);
        assert_true(fabs(p.x) <= reach.x && fabs(p.y) <= reach.y && fabs(p.z) <= reach.z);
    }
}

static void lopsided_smooth_meshes_keep_to_their_surface_and_its_normals(void **state) {
    (void)state;
    Dice dice = {.seed = 11};
    for (int i = 0; i < 20; i++) {
        Superquadric solid = random_lopsided_solid(&dice, i % 2);
        const double tolerance = 0.01, step = 1e-7;
        Mesh *mesh = superquadric_mesh(&solid, tolerance);
        assert_closed(mesh);
        assert_within_reach(mesh);
        for (int k = 0; k < 3 * mesh->triangle_count; k++) {
            Vec3 p = corner(mesh, k / 3, k);
            double here = lopsided_gauge(&solid, p);
            Vec3 slope = {lopsided_gauge(&solid, vec_add(p, (Vec3){step, 0, 0})) - here,
                          lopsided_gauge(&solid, vec_add(p, (Vec3){0, step, 0})) - here,
                          lopsided_gauge(&solid, vec_add(p, (Vec3){0, 0, step})) - here};
            assert_near(here, 1, 1e-5);
            assert_vec_near(normal_at(mesh, k / 3, p), vec_unit(slope), 5e-3);
        }
        for (int k = 0; k < 100; k++) {
            Vec3 p = random_surface_point(&dice, &solid);
            p.x = p.x * (p.x > 0 ? 1 + solid.bulge : 1 - solid.bulge) - solid.size.x * solid.bulge;
            p = (Vec3){p.x + solid.shear.x_by_z * p.z,
                       p.y + solid.shear.y_by_x * p.x + solid.shear.y_by_z * p.z, p.z};
            assert_true(is_within(mesh, p, tolerance));
            assert_near(shape_distance(&(Shape){.superquadric = solid}, p), 0, 1e-9);
        }
        mesh_destroy(mesh);
    }
}

// Overlap and the ground take a carved part as convex.
static void lopsided_carved_meshes_are_convex_with_flat_faces(void **state) {
    (void)state;
    Dice dice = {.seed = 12};
    for (int i = 0; i < 40; i++) {
        Superquadric solid = random_lopsided_solid(&dice, false);
        solid.facets_round = 3 + dice_below(&dice, 10);
        solid.facets_down = 1 + dice_below(&dice, 6);
        Mesh *mesh = superquadric_mesh(&solid, 1);
        assert_closed(mesh);
        assert_within_reach(mesh);
        for (int t = 0; t < mesh->triangle_count; t++) {
            Vec3 normal = normal_at(mesh, t, corner(mesh, t, 0));
            for (int k = 1; k < 3; k++)
                assert_near(vec_dot(normal, vec_sub(corner(mesh, t, k), corner(mesh, t, 0))), 0,
                            1e-4);
            for (int v = 0; v < mesh->vertex_count; v++)
                assert_true(vec_dot(normal, vec_sub(mesh_vertex(mesh, (uint32_t)v),
                                                    corner(mesh, t, 0))) < 1e-3);
        }
        mesh_destroy(mesh);
    }
}

static void a_long_board_is_cheap_and_shades_flat(void **state) {
    (void)state;
    Mesh *mesh = superquadric_mesh(&(Superquadric){{3, 0.015, 0.07}, 0.1, .e2 = 0.1}, 0.001);
    assert_in_range(mesh->triangle_count, 8, 640); // 616 today: a guard against growth
    for (int t = 0; t < mesh->triangle_count; t++)
        for (int k = 0; k < 3; k++)
            if (corner(mesh, t, k).y == (float)0.015) // the fan that makes the top
                assert_true(vec_unit(normal_at(mesh, t, corner(mesh, t, k + 1))).y > cos(0.08));
    mesh_destroy(mesh);
}

static bool has_vertex(const Mesh *mesh, Vec3 point) {
    for (int v = 0; v < mesh->vertex_count; v++)
        if (vec_distance(mesh_vertex(mesh, (uint32_t)v), point) == 0)
            return true;
    return false;
}

static void assert_reaches_its_size(const Mesh *mesh, Vec3 size) {
    Vec3 low = {0, 0, 0}, high = low;
    for (int v = 0; v < mesh->vertex_count; v++) {
        Vec3 p = mesh_vertex(mesh, (uint32_t)v);
        low = (Vec3){fmin(low.x, p.x), fmin(low.y, p.y), fmin(low.z, p.z)};
        high = (Vec3){fmax(high.x, p.x), fmax(high.y, p.y), fmax(high.z, p.z)};
    }
    assert_vec_near(high, size, 1e-7);
    assert_vec_near(low, vec_scale(size, -1), 1e-7);
}

static void carved_meshes_are_closed_flat_and_symmetric(void **state) {
    (void)state;
    Dice dice = {.seed = 4};
    for (int i = 0; i < 200; i++) {
        Superquadric solid = random_solid(&dice, i % 2);
        solid.facets_round = 3 + dice_below(&dice, 14);
        solid.facets_down = 1 + dice_below(&dice, 6);
        Mesh *mesh = superquadric_mesh(&solid, 1);
        assert_closed(mesh);
        assert_true(area_facing(mesh, (Vec3){0, 1, 0}) > 0 &&
                    area_facing(mesh, (Vec3){0, -1, 0}) > 0);
        for (int k = 0; k < 3 * mesh->triangle_count; k++) {
            Vec3 p = corner(mesh, k / 3, k);
            assert_vec_near(normal_at(mesh, k / 3, p), vec_unit(area_vector(mesh, k / 3)), 2e-3);
            assert_true(has_vertex(mesh, (Vec3){p.x, p.y, -p.z}));
            assert_true(solid.facets_round % 2 || has_vertex(mesh, (Vec3){-p.x, p.y, p.z}));
        }
        if (i % 2 == 0)
            assert_reaches_its_size(mesh, solid.size);
        mesh_destroy(mesh);
    }
}

static void carved_meshes_keep_their_shape(void **state) {
    (void)state;
    Mesh *box = superquadric_mesh(&(Superquadric){{1, 2, 3}, 1, 1, 0, 0, 4, .facets_down = 1}, 1);
    assert_near(volume_of(box), 48, 1e-9);
    // A frustum: its faces are 3 by 3 and 1 by 1, and 2 apart.
    Mesh *frustum =
        superquadric_mesh(&(Superquadric){{1, 1, 1}, 1, 1, 0.5, 0.5, 4, .facets_down = 1}, 1);
    assert_near(volume_of(frustum), 2.0 / 3 * (9 + 3 + 1), 1e-9);
    assert_near(area_facing(frustum, (Vec3){0, 1, 0}), 1, 1e-9);
    Mesh *block =
        superquadric_mesh(&(Superquadric){{1, 1, 1}, 0.4, 0.4, 0, 0, 8, .facets_down = 3}, 1);
    Mesh *ball = superquadric_mesh(&(Superquadric){{1, 1, 1}, 1, 1, 0, 0, 8, .facets_down = 3}, 1);
    double flat = 2 * tan(PI / 8); // the side of a regular octagon
    assert_near(area_facing(ball, (Vec3){0, 0, 1}), flat * flat, 1e-6);
    assert_near(area_facing(ball, (Vec3){-1, 0, 0}), flat * flat, 1e-6);
    assert_true(area_facing(block, (Vec3){0, 0, 1}) > 2.5 * flat * flat);
    mesh_destroy(box);
    mesh_destroy(frustum);
    mesh_destroy(block);
    mesh_destroy(ball);
}

static void the_distance_to_a_solid_is_never_overstated(void **state) {
    (void)state;
    Dice dice = {.seed = 5};
    for (int i = 0; i < 200; i++) {
        Superquadric solid = random_solid(&dice, i % 4 == 0);
        Vec3 point = vec_scale(random_surface_point(&dice, &solid), dice_between(&dice, 0.5, 2));
        double distance = shape_distance(&(Shape){.superquadric = solid}, point);
        for (int k = 0; k < 200; k++)
            assert_true(distance <= vec_distance(point, random_surface_point(&dice, &solid)));
    }
    // Inside a ball's box, but outside the ball.
    assert_near(shape_distance(&(Shape){.superquadric = {{5, 5, 5}, 1, .e2 = 1}}, (Vec3){4, 4, 2}),
                1, 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(smooth_meshes_are_closed_with_the_exact_volume),
        cmocka_unit_test(smooth_meshes_stay_within_the_tolerance),
        cmocka_unit_test(smooth_normals_are_the_surfaces_own),
        cmocka_unit_test(lopsided_smooth_meshes_keep_to_their_surface_and_its_normals),
        cmocka_unit_test(lopsided_carved_meshes_are_convex_with_flat_faces),
        cmocka_unit_test(a_long_board_is_cheap_and_shades_flat),
        cmocka_unit_test(carved_meshes_are_closed_flat_and_symmetric),
        cmocka_unit_test(carved_meshes_keep_their_shape),
        cmocka_unit_test(the_distance_to_a_solid_is_never_overstated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
