// Faceted solids: a polygon round the Y axis, scaled at each level of a polygonal profile.
#include "shape/builder.h"

#include "base/memory.h"
#include "math/exact.h"

#include <stdlib.h>

typedef struct {
    double u, v;
} Corner;

static double signed_power(double base, double exponent) {
    return base == 0 ? 0 : copysign(exact_pow(fabs(base), exponent), base);
}

// Corner `k` of `count` on a unit superellipse. Corners sit half a step off the +u axis, so a side
// faces it. Each is worked out in the first quadrant, so that mirror images are exact.
static Corner corner_on_curve(int k, int count, double exponent) {
    int half_steps = 2 * k + 1;
    bool below = half_steps > count;
    if (below)
        half_steps = 2 * count - half_steps;
    bool behind = 2 * half_steps > count;
    if (behind)
        half_steps = count - half_steps;
    SinCos angle = exact_sincos_degrees(180.0 * half_steps / count);
    return (Corner){signed_power(behind ? -angle.cos : angle.cos, exponent),
                    signed_power(below ? -angle.sin : angle.sin, exponent)};
}

// A convex polygon like the superellipse, stretched to reach exactly ±1 on both axes.
static Corner *polygon_create(int count, double exponent) {
    Corner *corners = memory_alloc((size_t)count, sizeof *corners);
    double low = 0, high = 0, side = 0;
    for (int k = 0; k < count; k++) {
        corners[k] = corner_on_curve(k, count, exponent);
        low = fmin(low, corners[k].u);
        high = fmax(high, corners[k].u);
        side = fmax(side, corners[k].v);
    }
    double middle = (low + high) / 2, half = (high - low) / 2;
    for (int k = 0; k < count; k++)
        corners[k] = (Corner){(corners[k].u - middle) / half, corners[k].v / side};
    return corners;
}

static Vec3 area_vector(const Mesh *mesh, int a, int b, int c) {
    Vec3 origin = mesh_vertex(mesh, a);
    return vec_cross(vec_sub(mesh_vertex(mesh, b), origin), vec_sub(mesh_vertex(mesh, c), origin));
}

static void add_flat(Mesh *mesh, int a, int b, int c, Vec3 normal) {
    builder_add_triangle(mesh, (int[]){a, b, c}, (Vec3[]){normal, normal, normal});
}

static void add_plane_quad(Mesh *mesh, int a, int b, int c, int d) {
    Vec3 normal = vec_unit(vec_add(area_vector(mesh, a, b, c), area_vector(mesh, a, c, d)));
    add_flat(mesh, a, b, c, normal);
    add_flat(mesh, a, c, d, normal);
}

// Unequal tapers twist a quad. It is cut as two planes that meet in a ridge, never in a valley.
static void add_twisted_quad(Mesh *mesh, int a, int b, int c, int d) {
    Vec3 to_last = vec_sub(mesh_vertex(mesh, d), mesh_vertex(mesh, a));
    bool valley = vec_dot(area_vector(mesh, a, b, c), to_last) > 0;
    int third = valley ? d : c, first = valley ? b : a;
    add_flat(mesh, a, b, third, vec_unit(area_vector(mesh, a, b, third)));
    add_flat(mesh, first, c, d, vec_unit(area_vector(mesh, first, c, d)));
}

static void add_levels(Mesh *mesh, const Solid *solid, int round, int down) {
    Corner *ring = polygon_create(round, solid->e2);
    // Half of a polygon whose u is height: the sides that face ±u are the caps.
    Corner *profile = polygon_create(2 * (down + 1), solid->e1);
    for (int level = 0; level <= down; level++) {
        double radius = profile[level].v;
        for (int k = 0; k < round; k++)
            builder_add_vertex(mesh, solid,
                               (Vec3){radius * ring[k].u, profile[level].u, radius * ring[k].v});
    }
    free(ring);
    free(profile);
}

Mesh *carved_mesh_create(const Solid *solid) {
    int round = solid->facets_round, down = solid->facets_down;
    Mesh *mesh = builder_start(solid, round * (down + 1) + 2, 2 * round * (down + 1));
    add_levels(mesh, solid, round, down);
    // Caps fan out from their middles: from a corner, a straight side would give empty triangles.
    int bottom = round * down, middle = mesh->vertex_count;
    builder_add_vertex(mesh, solid, (Vec3){0, 1, 0});
    builder_add_vertex(mesh, solid, (Vec3){0, -1, 0});
    for (int k = 0; k < round; k++) {
        add_flat(mesh, middle, (k + 1) % round, k, (Vec3){0, 1, 0});
        add_flat(mesh, middle + 1, bottom + k, bottom + (k + 1) % round, (Vec3){0, -1, 0});
    }
    for (int upper = 0; upper < bottom; upper += round)
        for (int k = 0; k < round; k++) {
            int a = upper + k, b = upper + (k + 1) % round;
            if (solid->taper_x == solid->taper_z)
                add_plane_quad(mesh, a, b, b + round, a + round);
            else
                add_twisted_quad(mesh, a, b, b + round, a + round);
        }
    return mesh;
}
