#include "film/shape/builder.h"

#include "core/base/memory.h"

Mesh *builder_start(const Superquadric *solid, int vertex_count, int triangle_count) {
    Mesh *mesh = memory_alloc(1, sizeof *mesh);
    mesh->positions = memory_alloc((size_t)vertex_count, sizeof *mesh->positions);
    mesh->triangles = memory_alloc((size_t)triangle_count, sizeof *mesh->triangles);
    mesh->normals = memory_alloc((size_t)triangle_count, sizeof *mesh->normals);
    mesh->hull_count = 1;
    mesh->reach = superquadric_bounds(solid);
    return mesh;
}

void builder_add_vertex(Mesh *mesh, const Superquadric *solid, Vec3 unit) {
    float *position = mesh->positions[mesh->vertex_count++];
    double x =
        solid->size.x * unit.x * (1 - solid->taper_x * unit.y) - solid->size.x * solid->bulge;
    double z = solid->size.z * unit.z * (1 - solid->taper_z * unit.y);
    const Shear *shear = &solid->shear;
    position[0] = (float)(x + shear->x_by_z * z);
    position[1] = (float)(solid->size.y * unit.y + shear->y_by_x * x + shear->y_by_z * z);
    position[2] = (float)z;
}

Vec3 builder_normal(const Superquadric *solid, Vec3 gradient) {
    const Shear *shear = &solid->shear;
    double x = gradient.x - shear->y_by_x * gradient.y;
    return vec_unit(
        (Vec3){x, gradient.y, gradient.z - shear->x_by_z * x - shear->y_by_z * gradient.y});
}

void builder_add_triangle(Mesh *mesh, const int corners[3], const Vec3 normals[3]) {
    Vec3 origin = mesh_vertex(mesh, corners[0]);
    Vec3 u = vec_sub(mesh_vertex(mesh, corners[1]), origin);
    Vec3 v = vec_sub(mesh_vertex(mesh, corners[2]), origin);
    Vec3 face = vec_cross(u, v);
    double square = vec_dot(face, face), inverse = square > 0 ? 1 / square : 0;
    // The gradients of the second and third corners' barycentric weights.
    Vec3 toward_u = vec_scale(vec_cross(v, face), inverse);
    Vec3 toward_v = vec_scale(vec_cross(face, u), inverse);
    const double values[3][3] = {{normals[0].x, normals[1].x, normals[2].x},
                                 {normals[0].y, normals[1].y, normals[2].y},
                                 {normals[0].z, normals[1].z, normals[2].z}};
    int triangle = mesh->triangle_count++;
    for (int k = 0; k < 3; k++) {
        Vec3 gradient = vec_add(vec_scale(toward_u, values[k][1] - values[k][0]),
                                vec_scale(toward_v, values[k][2] - values[k][0]));
        float *row = mesh->normals[triangle].rows[k];
        row[0] = (float)gradient.x;
        row[1] = (float)gradient.y;
        row[2] = (float)gradient.z;
        row[3] = (float)(values[k][0] - vec_dot(gradient, origin));
        mesh->triangles[triangle][k] = (uint32_t)corners[k];
    }
}
