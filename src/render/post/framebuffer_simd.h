// Reading plates a vector at a time. Only a *_kernel.c of shade/ may include this.
#pragma once

#include "core/simd/simd.h"
#include "render/post/framebuffer.h"

// The start of one row's colour. Finding it once keeps that work out of the loop along the row.
typedef struct {
    float *red;
    ptrdiff_t stride;
} Row;

LANES_INLINE Row row_of(const Plate *plate, int y) {
    return (Row){plate_row(plate, PLANE_RED, y), plate->stride};
}

LANES_INLINE F8 row_load(Row row, int plane, int x) {
    return f8_load(row.red + plane * row.stride + x);
}

LANES_INLINE void row_store(Row row, int plane, int x, F8 values) {
    f8_store(row.red + plane * row.stride + x, values);
}

LANES_INLINE V8 row_color(Row row, int x) {
    return (V8){row_load(row, PLANE_RED, x), row_load(row, PLANE_GREEN, x),
                row_load(row, PLANE_BLUE, x)};
}

LANES_INLINE void row_store_color(Row row, int x, V8 color) {
    row_store(row, PLANE_RED, x, color.x);
    row_store(row, PLANE_GREEN, x, color.y);
    row_store(row, PLANE_BLUE, x, color.z);
}

// Asks for the cache line at `x` in so many planes. A sweep reads more short rows at once than the
// processor can foresee.
LANES_INLINE void row_prefetch(Row row, int planes, int x) {
#pragma GCC unroll 8
    for (int plane = 0; plane < planes; plane++)
        __builtin_prefetch(row.red + plane * row.stride + x);
}

// One row of a plate as it would be at twice the size, by bilinear interpolation.
typedef struct {
    Row near, far;
} Doubled;

// `y` here, and `x` below, count the smaller pixels. The plate's rows must be padded.
LANES_INLINE Doubled doubled_of(const Plate *plate, int y) {
    return (Doubled){row_of(plate, y / 2), row_of(plate, y / 2 + (y % 2 ? 1 : -1))};
}

// Its weights are whole numbers, which add up to this.
enum { DOUBLED_GAIN = 16 };

LANES_INLINE F8 doubled_load(Doubled rows, int plane, int x) {
    static const int32_t near[] = {1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8};
    static const int32_t far[] = {0, 2, 1, 3, 2, 4, 3, 5, 4, 6, 5, 7, 6, 8, 7, 9};
    int from = (x >> 1) - 1;
    F8 between =
        f8_mad(row_load(rows.near, plane, from), f8_all(3), row_load(rows.far, plane, from));
    return f8_mad(f8_pick(between, i8_load(near)), f8_all(3), f8_pick(between, i8_load(far)));
}

LANES_INLINE V8 doubled_color(Doubled rows, int x) {
    return (V8){doubled_load(rows, PLANE_RED, x), doubled_load(rows, PLANE_GREEN, x),
                doubled_load(rows, PLANE_BLUE, x)};
}

LANES_INLINE F8 color_peak(V8 color) {
    return f8_max(color.x, f8_max(color.y, color.z));
}
