// Solids as closed triangle meshes.
#pragma once

#include "film/shape/shape.h"

#include <stdbool.h>
#include <stdint.h>

// The normal across one triangle: at a point p on it, component k is rows[k] · (p, 1). It is the
// surface's own unit normal at the corners, and a little shorter between them.
typedef struct {
    float rows[3][4];
} NormalField;

// The edges of the flat face that a triangle is part of. A point p of it is planes[k][3] -
// planes[k] · p inside edge k, and slopes[k] is the tangent of half the turn that the surface makes
// there. A cap's triangle has its own edge and the three nearest.
typedef struct {
    float planes[4][4];
    float slopes[4];
} FacetEdges;

typedef struct {
    float (*positions)[3]; // in the solid's own frame
    int vertex_count;
    uint32_t (*triangles)[3]; // anticlockwise from outside
    NormalField *normals;     // one for each triangle
    FacetEdges *edges;        // one for each triangle of a faceted solid; otherwise NULL
    int triangle_count;
    Vec3 reach;   // half-extents of a box about the origin that holds the mesh
    double slack; // how far the mesh may lie from the surface that it stands for
} Mesh;

// A smooth solid's mesh stays within `tolerance` of its surface, in the solid's units, or within
// 1e-5 of its largest half-extent if that is more. A faceted one's is the same whatever the
// tolerance: `facets_round` sides in `facets_down` bands, between flat caps at y = ±b.
Mesh *mesh_create(const Solid *solid, double tolerance);
void mesh_destroy(Mesh *mesh);

// Half-extents of a box about the origin that holds every mesh of the solid.
Vec3 mesh_reach(const Solid *solid);
// No more than the distance from `point` to the solid's surface, and usually close to it.
double mesh_distance(const Solid *solid, Vec3 point);

static inline Vec3 mesh_vertex(const Mesh *mesh, uint32_t vertex) {
    const float *position = mesh->positions[vertex];
    return (Vec3){position[0], position[1], position[2]};
}

// The outward unit normal of a triangle's plane; zero for one with no area.
static inline Vec3 mesh_face_normal(const Mesh *mesh, int triangle) {
    const uint32_t *corners = mesh->triangles[triangle];
    Vec3 first = mesh_vertex(mesh, corners[0]);
    return vec_unit(vec_cross(vec_sub(mesh_vertex(mesh, corners[1]), first),
                              vec_sub(mesh_vertex(mesh, corners[2]), first)));
}
