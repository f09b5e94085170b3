#include "llvmpipe/geometry.h"

#include "core/base/memory.h"

#include <stdlib.h>
#include <string.h>

const char GEOMETRY_BARE_SHADER[] = "layout(location = 0) uniform mat4 to_clip;\n"
                                    "layout(location = 0) in vec3 corner;\n"
                                    "invariant gl_Position;\n"
                                    "void main() { gl_Position = to_clip * vec4(corner, 1); }\n";

typedef struct {
    float position[3], normal[3];
    int next; // another with the same position, or 0
} Vertex;

typedef struct {
    Vertex *vertices;
    uint32_t *indices;
    size_t vertex_count, index_count, vertex_capacity, index_capacity;
} DiskCache;

static Vertex corner_of(const Mesh *mesh, int triangle, uint32_t index, Vertices kind) {
    Vertex vertex = {0};
    const float *at = mesh->positions[index];
    memcpy(vertex.position, at, sizeof vertex.position);
    for (int k = 0; kind == VERTICES_WITH_NORMALS && k < 3; k++) {
        const float *row = mesh->normals[triangle].rows[k];
        vertex.normal[k] = row[0] * at[0] + row[1] * at[1] + row[2] * at[2] + row[3];
    }
    return vertex;
}

static bool face_alike(const Vertex *a, const Vertex *b) {
    float gap = 0;
    for (int k = 0; k < 3; k++)
        gap += fabsf(a->normal[k] - b->normal[k]);
    return gap < 0.02F;
}

// Corners at one place share a vertex wherever their normals agree. Links count from 1.
static Slice store_mesh(DiskCache *store, const Mesh *mesh, Vertices kind) {
    Slice slice = {(int)store->index_count, 3 * mesh->triangle_count, (int)store->vertex_count, 0};
    size_t most = (size_t)slice.index_count;
    store->indices = memory_grow(store->indices, &store->index_capacity, store->index_count + most,
                                 sizeof *store->indices);
    store->vertices = memory_grow(store->vertices, &store->vertex_capacity,
                                  store->vertex_count + most, sizeof *store->vertices);
    Vertex *vertices = store->vertices + slice.first_vertex;
    int *firsts = memory_alloc((size_t)mesh->vertex_count, sizeof *firsts);
    for (int i = 0; i < slice.index_count; i++) {
        uint32_t index = mesh->triangles[i / 3][i % 3];
        Vertex vertex = corner_of(mesh, i / 3, index, kind);
        int *link = &firsts[index];
        while (*link && !face_alike(&vertices[*link - 1], &vertex))
            link = &vertices[*link - 1].next;
        if (!*link) {
            vertices[slice.vertex_count++] = vertex;
            *link = slice.vertex_count;
        }
        store->indices[store->index_count++] = (uint32_t)*link - 1;
    }
    store->vertex_count += (size_t)slice.vertex_count;
    free(firsts);
    return slice;
}

static void upload(Geometry *geometry, const DiskCache *store, Vertices kind) {
    GLuint array, *buffers = geometry->buffers[kind];
    glCreateBuffers(2, buffers);
    glNamedBufferData(buffers[0], (GLsizeiptr)(store->vertex_count * sizeof(Vertex)),
                      store->vertices, GL_STATIC_DRAW);
    glNamedBufferData(buffers[1], (GLsizeiptr)(store->index_count * sizeof(uint32_t)),
                      store->indices, GL_STATIC_DRAW);
    glCreateVertexArrays(1, &array);
    glVertexArrayVertexBuffer(array, 0, buffers[0], 0, sizeof(Vertex));
    glVertexArrayElementBuffer(array, buffers[1]);
    for (GLuint k = 0; k < (kind == VERTICES_BARE ? 1 : 2); k++) {
        glEnableVertexArrayAttrib(array, k);
        glVertexArrayAttribBinding(array, k, 0);
        glVertexArrayAttribFormat(array, k, 3, GL_FLOAT, GL_FALSE, k * sizeof(float[3]));
    }
    geometry->arrays[kind] = array;
}

Geometry geometry_create(const Take *take, int piece_count) {
    Geometry geometry = {
        .take = take,
        .bare_program = gl_program(GEOMETRY_BARE_SHADER, (const char *[]){"void main() {}", NULL}),
        .placed = memory_alloc((size_t)piece_count, sizeof(Placed))};
    for (Vertices kind = 0; kind < VERTICES_KINDS; kind++) {
        DiskCache store = {0};
        Slice *slices = geometry.slices[kind] = memory_alloc((size_t)piece_count, sizeof *slices);
        for (int i = 0; i < piece_count; i++) {
            int same = 0;
            while (take->meshes[same] != take->meshes[i])
                same++;
            slices[i] = same < i ? slices[same] : store_mesh(&store, take->meshes[i], kind);
        }
        upload(&geometry, &store, kind);
        free(store.vertices);
        free(store.indices);
    }
    return geometry;
}

void geometry_destroy(const Geometry *geometry) {
    glDeleteProgram(geometry->bare_program);
    glDeleteVertexArrays(VERTICES_KINDS, geometry->arrays);
    for (Vertices kind = 0; kind < VERTICES_KINDS; kind++) {
        glDeleteBuffers(2, geometry->buffers[kind]);
        free(geometry->slices[kind]);
    }
    free(geometry->placed);
}

// From pixels and inverse depth. In perspective, a depth of 1 is the near plane.
static Matrix to_clip_space(Matrix matrix, const Camera *camera) {
    for (int k = 0; k < 4; k++) {
        float *column = matrix.columns[k];
        column[0] = (float)(2.0 * column[0] / camera->width - column[3]);
        column[1] = (float)(2.0 * column[1] / camera->height - column[3]);
        column[2] = camera->parallel ? (column[2] / PARALLEL_REACH + column[3]) / 2
                                     : column[2] * (float)CAMERA_NEAR;
    }
    return matrix;
}

void geometry_cull(Geometry *geometry, const Pose *pose, const Camera *camera, Casters pieces) {
    Projection projection = camera_projection(camera);
    geometry->placed_count = 0;
    for (int i = pieces.first; i < pieces.end; i++) {
        Matrix to_picture;
        Vec3 offset = vec_sub(pose->pieces[i].origin, camera->eye);
        // Sorting by the furthest reach puts floors and walls after what stands before them.
        Vec3 reach = geometry->take->meshes[i]->reach;
        if (projection_place(&projection, &pose->pieces[i], reach, &to_picture))
            geometry->placed[geometry->placed_count++] =
                (Placed){i, vec_dot(offset, camera->forward) + vec_length(reach),
                         to_clip_space(to_picture, camera)};
    }
}

static int compare_distances(const void *left, const void *right) {
    const Placed *a = left, *b = right;
    return (a->distance > b->distance) - (a->distance < b->distance);
}

void geometry_sort_near_first(Geometry *geometry) {
    qsort(geometry->placed, (size_t)geometry->placed_count, sizeof(Placed), compare_distances);
}

void geometry_draw(const Geometry *geometry, Vertices kind, const Placed *placed) {
    const Slice *slice = &geometry->slices[kind][placed->piece];
    glUniformMatrix4fv(0, 1, GL_FALSE, placed->to_clip.columns[0]);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer
    const void *first = (const void *)((size_t)slice->first_index * sizeof(uint32_t));
    glDrawRangeElementsBaseVertex(GL_TRIANGLES, 0, (GLuint)slice->vertex_count - 1,
                                  slice->index_count, GL_UNSIGNED_INT, first, slice->first_vertex);
}

void geometry_draw_depth(const Geometry *geometry) {
    glUseProgram(geometry->bare_program);
    glBindVertexArray(geometry->arrays[VERTICES_BARE]);
    for (int k = 0; k < geometry->placed_count; k++)
        geometry_draw(geometry, VERTICES_BARE, &geometry->placed[k]);
}
