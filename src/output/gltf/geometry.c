#include "output/gltf/geometry.h"

#include "core/base/arena.h"
#include "render/scene/scene.h"

// The cosine of a quarter of a degree: normals nearer than that are one.
static const double SAME_NORMAL = 0.99999;

// glTF gives a vertex one normal and one place in the texture, so a mesh's vertex has a copy for
// each side of a crease or a seam.
typedef struct Copy {
    Vec3 position, normal;
    int panel;
    const struct Copy *next; // of the same vertex
} Copy;

static const Copy *find_copy(const Copy *copy, const Copy *wanted) {
    while (copy &&
           (copy->panel != wanted->panel || vec_dot(copy->normal, wanted->normal) < SAME_NORMAL))
        copy = copy->next;
    return copy;
}

static Geometry store_copies(Glb *glb, Arena *arena, const Copy *copies, size_t count,
                             const Atlas *atlas) {
    float *positions = ARENA_NEW(arena, float, 3 * count);
    float *normals = ARENA_NEW(arena, float, 3 * count);
    float *places = ARENA_NEW(arena, float, 2 * count);
    for (size_t i = 0; i < count; i++) {
        scene_vector(positions + 3 * i, copies[i].position);
        scene_vector(normals + 3 * i, copies[i].normal);
        if (atlas->width)
            atlas_place(atlas, copies[i].panel, copies[i].position, places + 2 * i);
    }
    Geometry geometry = {.positions = glb_add_floats(glb, USE_POSITIONS, positions, count, 3)};
    geometry.normals = glb_add_floats(glb, USE_ATTRIBUTE, normals, count, 3);
    geometry.places = atlas->width ? glb_add_floats(glb, USE_ATTRIBUTE, places, count, 2) : -1;
    return geometry;
}

Geometry geometry_store(Glb *glb, const Mesh *mesh, const Atlas *atlas) {
    Arena *arena = arena_create();
    size_t corner_count = 3 * (size_t)mesh->triangle_count, count = 0;
    Copy *copies = ARENA_NEW(arena, Copy, corner_count);
    const Copy **latest = ARENA_NEW(arena, const Copy *, mesh->vertex_count);
    uint32_t *indices = ARENA_NEW(arena, uint32_t, corner_count);
    for (int i = 0; i < mesh->triangle_count; i++) {
        int panel = atlas->width ? atlas_panel(atlas, mesh, i) : 0;
        for (int k = 0; k < 3; k++) {
            uint32_t vertex = mesh->triangles[i][k];
            Vec3 position = mesh_vertex(mesh, vertex);
            copies[count] =
                (Copy){position, atlas_normal(mesh, i, position), panel, latest[vertex]};
            const Copy *copy = find_copy(latest[vertex], &copies[count]);
            if (!copy)
                copy = latest[vertex] = &copies[count++];
            indices[3 * i + k] = (uint32_t)(copy - copies);
        }
    }
    Geometry geometry = store_copies(glb, arena, copies, count, atlas);
    geometry.indices = glb_add_indices(glb, indices, corner_count, count);
    arena_destroy(arena);
    return geometry;
}
