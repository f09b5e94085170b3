// Triangle set-up: vertex transform, back-face culling and bounding, eight at a time. Only what
// needs doubles is done one by one.

#include "core/base/memory.h"
#include "core/simd/simd.h"
#include "render/raster/clip.h"

#include <string.h>

#define EACH_CORNER _Pragma("GCC unroll 3") for (int k = 0; k < 3; k++)

// Reads one float beyond the eight positions.
SIMD_INLINE void transform_eight(Vertex *vertices, const float *positions, const Matrix *matrix) {
    const float(*m)[4] = matrix->columns;
    F8 p[4], out[4];
    float clip[4][LANES];
    f8_gather_quads(positions, i8_mul(i8_ramp(), i8_all(3)), p);
#pragma GCC unroll 4
    for (int k = 0; k < 4; k++) {
        out[k] = f8_add(f8_add(f8_scale(p[0], m[0][k]), f8_scale(p[1], m[1][k])),
                        f8_scale(p[2], m[2][k]));
        out[k] = f8_add(out[k], f8_all(m[3][k]));
        f8_store(clip[k], out[k]);
    }
    // Nearly every vertex is well inside the planes, and needs no exact test of each.
    F8 middle = f8_scale(out[3], (GUARD_LOW + GUARD_HIGH) / 2.0F);
    F8 reach = f8_scale(out[3], (GUARD_HIGH - GUARD_LOW) / 2.0F - 1);
    I8 inside = i8_and(f8_greater(reach, f8_abs(f8_sub(out[0], middle))),
                       f8_greater(reach, f8_abs(f8_sub(out[1], middle))));
    unsigned plain = mask_bits(i8_and(inside, f8_greater(out[3], f8_all(2 * (float)CAMERA_NEAR))));
    for (int n = 0; n < LANES; n++) {
        if (plain >> n & 1) {
            double inverse = 1 / (double)clip[3][n];
            vertices[n] = (Vertex){snap(clip[0][n] * inverse), snap(clip[1][n] * inverse),
                                   (float)(clip[2][n] * inverse), 0};
        } else {
            vertices[n] = clip_vertex((ClipPoint){clip[0][n], clip[1][n], clip[2][n], clip[3][n]});
        }
    }
}

static void transform_vertices(Vertex *vertices, const Draw *draw) {
    for (int i = 0; i < draw->vertex_count; i += LANES) {
        const float *positions = (const float *)draw->positions + 3 * (size_t)i;
        float last[3 * LANES + 1];
        int left = draw->vertex_count - i;
        if (left <= LANES) {
            memset(last, 0, sizeof last);
            positions = memcpy(last, positions, (size_t)left * sizeof *draw->positions);
        }
        transform_eight(vertices + i, positions, &draw->to_picture);
    }
}

// Eight triangles.
typedef struct {
    _Alignas(32) float x[3][LANES];
    float y[3][LANES], inverse_depth[3][LANES], nearest[LANES];
    int32_t left[LANES], top[LANES], right[LANES], bottom[LANES];
    unsigned kept;    // lanes that may face the camera and hold a sample
    unsigned clipped; // lanes to be clipped
} TriangleBatch;

// The first and last pixels along one axis that have a sample between the corners. Returns the
// lanes where there is none. Floats are exact here.
SIMD_INLINE I8 find_pixels(int32_t *firsts, int32_t *lasts, F8 a, F8 b, F8 c, int reach, int size) {
    const int middle = SUBPIXELS / 2;
    F8 first = f8_add(f8_min(a, f8_min(b, c)), f8_all((float)(middle - reach - 1)));
    F8 last = f8_add(f8_max(a, f8_max(b, c)), f8_all((float)(reach - middle)));
    I8 from = i8_floor(f8_max(f8_scale(first, 1.0F / SUBPIXELS), f8_all(0)));
    I8 to = i8_floor(f8_min(f8_scale(last, 1.0F / SUBPIXELS), f8_all((float)(size - 1))));
    i8_store(firsts, from);
    i8_store(lasts, to);
    return i8_greater(from, to);
}

SIMD_INLINE void cull_triangles(TriangleBatch *batch, const Vertex *vertices,
                                const uint32_t (*triangles)[3], int count,
                                const RasterOptions *options) {
    F8 x[3], y[3], nearest = f8_all(0);
    I8 any = i8_all(0), all = i8_all(-1);
    uint32_t last[LANES][3];
    if (count < LANES) {
        memset(last, 0, sizeof last);
        triangles = memcpy(last, triangles, (size_t)count * sizeof *last);
    }
    EACH_CORNER {
        int32_t at[LANES];
#pragma GCC unroll 8
        for (int n = 0; n < LANES; n++)
            at[n] = 4 * (int32_t)triangles[n][k];
        F8 vertex[4];
        f8_gather_quads((const float *)vertices, i8_load(at), vertex);
        f8_store(batch->x[k], x[k] = vertex[0]);
        f8_store(batch->y[k], y[k] = vertex[1]);
        f8_store(batch->inverse_depth[k], vertex[2]);
        nearest = k ? f8_max(nearest, vertex[2]) : vertex[2];
        any = i8_or(any, i8_floor(vertex[3]));
        all = i8_and(all, i8_floor(vertex[3]));
    }
    f8_store(batch->nearest, nearest);
    // Rounding keeps order, so no triangle that faces the camera is taken to face away.
    I8 dropped = f8_greater(f8_mul(f8_sub(x[1], x[0]), f8_sub(y[2], y[0])),
                            f8_mul(f8_sub(y[1], y[0]), f8_sub(x[2], x[0])));
    int reach = options->sample_reach;
    dropped = i8_or(
        dropped, find_pixels(batch->left, batch->right, x[0], x[1], x[2], reach, options->width));
    dropped = i8_or(
        dropped, find_pixels(batch->top, batch->bottom, y[0], y[1], y[2], reach, options->height));
    I8 inside = i8_equal(any, i8_all(0));
    unsigned real = count < LANES ? (1U << count) - 1 : ALL_LANES;
    batch->kept = real & mask_bits(i8_without(inside, dropped));
    batch->clipped = real & mask_bits(i8_without(i8_equal(all, i8_all(0)), inside));
}

// The caller has made room. The area is exact in doubles.
SIMD_INLINE void add_triangle(Triangles *out, const TriangleBatch *batch, int n, uint32_t id) {
    const float(*x)[LANES] = batch->x, (*y)[LANES] = batch->y;
    double ux = x[1][n] - x[0][n], uy = y[1][n] - y[0][n], vx = x[2][n] - x[0][n],
           vy = y[2][n] - y[0][n];
    double area = ux * vy - uy * vx; // y runs down, so anticlockwise is negative
    if (area >= 0)
        return;
    double first = batch->inverse_depth[0][n], inverse = 1 / area;
    double du = batch->inverse_depth[1][n] - first, dv = batch->inverse_depth[2][n] - first;
    out->items[out->count++] = (Triangle){
        .x = {x[0][n], x[1][n], x[2][n]},
        .y = {y[0][n], y[1][n], y[2][n]},
        .left = (int16_t)batch->left[n],
        .top = (int16_t)batch->top[n],
        .right = (int16_t)batch->right[n],
        .bottom = (int16_t)batch->bottom[n],
        .id = id,
        .inverse_depth = batch->inverse_depth[0][n],
        .nearest = batch->nearest[n],
        .slope_x = (du * vy - dv * uy) * inverse,
        .slope_y = (dv * ux - du * vx) * inverse,
    };
}

static void make_room(Triangles *triangles, int more) {
    triangles->items = memory_grow(triangles->items, &triangles->capacity,
                                   triangles->count + (size_t)more, sizeof *triangles->items);
}

static void add_clipped(Triangles *out, const Draw *draw, int index, const RasterOptions *options) {
    static const uint32_t FAN[MOST_CORNERS - 2][3] = {{0, 1, 2}, {0, 2, 3}, {0, 3, 4},
                                                      {0, 4, 5}, {0, 5, 6}, {0, 6, 7}};
    Vertex corners[MOST_CORNERS];
    int count = clip_triangle(draw, index, corners);
    if (count < 3)
        return;
    make_room(out, draw->triangle_count - index + MOST_CORNERS);
    TriangleBatch batch;
    cull_triangles(&batch, corners, FAN, count - 2, options);
    for (unsigned lanes = batch.kept; lanes; lanes &= lanes - 1)
        add_triangle(out, &batch, lanes_first(lanes), draw->first_id + (uint32_t)index);
}

void KERNEL(setup_draw)(Setup *setup, const Draw *draw, const RasterOptions *options) {
    setup->vertices = memory_grow(setup->vertices, &setup->vertex_capacity,
                                  (size_t)draw->vertex_count + LANES, sizeof *setup->vertices);
    transform_vertices(setup->vertices, draw);
    make_room(&setup->triangles, draw->triangle_count);
    for (int i = 0; i < draw->triangle_count; i += LANES) {
        TriangleBatch batch;
        cull_triangles(&batch, setup->vertices, draw->triangles + i, draw->triangle_count - i,
                       options);
        for (unsigned lanes = batch.kept | batch.clipped; lanes; lanes &= lanes - 1) {
            int n = lanes_first(lanes);
            if (batch.clipped >> n & 1)
                add_clipped(&setup->triangles, draw, i + n, options);
            else
                add_triangle(&setup->triangles, &batch, n, draw->first_id + (uint32_t)(i + n));
        }
    }
}
