#include "shape/mesh.h"

#include "shape/builder.h"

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
    free(mesh);
}

Vec3 mesh_reach(const Solid *solid) {
    return (Vec3){solid->size.x * (1 + fabs(solid->taper_x)), solid->size.y,
                  solid->size.z * (1 + fabs(solid->taper_z))};
}
