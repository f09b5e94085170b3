// A take's meshes in static vertex buffers, and the list of those that a camera sees.
#pragma once

#include "llvmpipe/gl.h"
#include "render/shadow/shadows.h"

// Metres. A parallel view's depth goes from 0 to 1 as inverse depth goes from minus this to this.
enum { PARALLEL_REACH = 512 };

// Bare vertices are shared between a carved piece's facets. Those with normals cannot be.
typedef enum { VERTICES_BARE, VERTICES_WITH_NORMALS, VERTICES_KINDS } Vertices;

typedef struct {
    int first_index, index_count, first_vertex, vertex_count;
} Slice;

typedef struct {
    int piece;
    double distance;
    Matrix to_clip;
} Placed;

typedef struct {
    const Take *take;
    GLuint arrays[VERTICES_KINDS], buffers[VERTICES_KINDS][2];
    Slice *slices[VERTICES_KINDS]; // one for each piece
    GLuint bare_program;           // draws depth alone
    Placed *placed;                // what geometry_cull() last found
    int placed_count;
} Geometry;

// The vertex shader for bare vertices. Its uniform 0 is the matrix to clip space.
extern const char GEOMETRY_BARE_SHADER[];

Geometry geometry_create(const Take *take, int piece_count);
void geometry_destroy(const Geometry *geometry);

// Keeps those of `pieces` that Dowel's own test finds in the frustum, in the film's order.
void geometry_cull(Geometry *geometry, const Pose *pose, const Camera *camera, Casters pieces);
void geometry_sort_near_first(Geometry *geometry);

// With the array of that kind bound, and a program in use whose uniform 0 is the matrix.
void geometry_draw(const Geometry *geometry, Vertices kind, const Placed *placed);
// Draws the depth of all that is placed.
void geometry_draw_depth(const Geometry *geometry);
