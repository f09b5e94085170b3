#include "film/shape/mesh.h"

#include "core/math/exact.h"
#include "film/shape/builder.h"

#include <stdlib.h>

Mesh *mesh_create(const Solid *solid, double tolerance) {
    return solid->facets_round ? carved_mesh_create(solid) : smooth_mesh_create(solid, tolerance);
}

void mesh_destroy(Mesh *mesh) {
    if (!mesh)
        return;
    free(mesh->positions);
    free(mesh->triangles);
    free(mesh->normals);
    free(mesh->edges);
    free(mesh);
}

Vec3 mesh_reach(const Solid *solid) {
    double x = solid->size.x * (1 + fabs(solid->taper_x) * (1 + fabs(solid->bulge)));
    double z = solid->size.z * (1 + fabs(solid->taper_z));
    const Shear *shear = &solid->shear;
    return (Vec3){x + fabs(shear->x_by_z) * z,
                  solid->size.y + fabs(shear->y_by_x) * x + fabs(shear->y_by_z) * z, z};
}

// The norm whose unit circle is a superellipse, for u and v >= 0.
static double norm(double u, double v, double exponent) {
    double large = fmax(u, v);
    if (large == 0)
        return 0;
    return large * exact_pow(1 + exact_pow(fmin(u, v) / large, 2 / exponent), exponent / 2);
}

// The norm's slope along a component whose size is `part`.
static double norm_slope(double part, double whole, double exponent) {
    return part > 0 ? exact_pow(part / whole, 2 / exponent - 1) : 0;
}

// The distance to the plane that touches a plain solid on the line from its middle to `point`.
static double tangent_distance(const Solid *solid, Vec3 point) {
    Vec3 size = solid->size;
    Vec3 unit = {fabs(point.x) / size.x, fabs(point.y) / size.y, fabs(point.z) / size.z};
    double ring = norm(unit.x, unit.z, solid->e2), gauge = norm(ring, unit.y, solid->e1);
    if (gauge <= 1)
        return (1 - gauge) * fmin(size.x, fmin(size.y, size.z)) / sqrt(3);
    double outward = norm_slope(ring, gauge, solid->e1);
    Vec3 gradient = {outward * norm_slope(unit.x, ring, solid->e2) / size.x,
                     norm_slope(unit.y, gauge, solid->e1) / size.y,
                     outward * norm_slope(unit.z, ring, solid->e2) / size.z};
    return (gauge - 1) / vec_length(gradient);
}

double mesh_distance(const Solid *solid, Vec3 point) {
    Vec3 reach = mesh_reach(solid);
    double to_box =
        vec_length((Vec3){fmax(fabs(point.x) - reach.x, 0), fmax(fabs(point.y) - reach.y, 0),
                          fmax(fabs(point.z) - reach.z, 0)});
    const Shear *shear = &solid->shear;
    bool plain = solid->taper_x == 0 && solid->taper_z == 0 && solid->bulge == 0 &&
                 shear->x_by_z == 0 && shear->y_by_x == 0 && shear->y_by_z == 0;
    // From far away the box is as good a guide, and much cheaper.
    if (!plain || to_box > vec_length(reach) / 8)
        return to_box;
    return fmax(to_box, tangent_distance(solid, point));
}
