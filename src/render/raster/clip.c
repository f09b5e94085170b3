#include "render/raster/clip.h"

#include <string.h>

static inline ClipPoint to_clip(const Matrix *matrix, const float p[3]) {
    const float(*m)[4] = matrix->columns;
    float out[4];
    for (int k = 0; k < 4; k++)
        out[k] = m[0][k] * p[0] + m[1][k] * p[1] + m[2][k] * p[2] + m[3][k];
    return (ClipPoint){out[0], out[1], out[2], out[3]};
}

// Negative beyond the plane. In a parallel view w is 1, so the near plane cuts nothing.
static inline double plane_distance(ClipPoint p, int plane) {
    switch (plane) {
    case 0:
        return p.w - CAMERA_NEAR;
    case 1:
        return p.x - GUARD_LOW * p.w;
    case 2:
        return GUARD_HIGH * p.w - p.x;
    case 3:
        return p.y - GUARD_LOW * p.w;
    default:
        return GUARD_HIGH * p.w - p.y;
    }
}

// Holds the bound on corners against any rounding, and NaN.
static double within_guard(double pixels) {
    double held = pixels > GUARD_LOW ? pixels : GUARD_LOW;
    return held < GUARD_HIGH ? held : GUARD_HIGH;
}

static Vertex project(ClipPoint p) {
    double inverse = 1 / p.w;
    return (Vertex){snap(within_guard(p.x * inverse)), snap(within_guard(p.y * inverse)),
                    (float)(p.z * inverse), 0};
}

Vertex clip_vertex(ClipPoint p) {
    int outside = 0;
#pragma GCC unroll 5
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        outside |= (plane_distance(p, plane) < 0) << plane;
    return outside ? (Vertex){.outside = (float)outside} : project(p);
}

// Always measured from the inner end, so two triangles that share an edge cut it at one point.
static ClipPoint crossing(ClipPoint in, ClipPoint out, int plane) {
    double inner = plane_distance(in, plane), t = inner / (inner - plane_distance(out, plane));
    return (ClipPoint){in.x + (out.x - in.x) * t, in.y + (out.y - in.y) * t,
                       in.z + (out.z - in.z) * t, in.w + (out.w - in.w) * t};
}

static int clip_polygon(ClipPoint corners[MOST_CORNERS], int count, int plane) {
    ClipPoint kept[2 * MOST_CORNERS];
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        ClipPoint from = corners[i], to = corners[i + 1 < count ? i + 1 : 0];
        bool from_inside = plane_distance(from, plane) >= 0;
        if (from_inside)
            kept[kept_count++] = from;
        if (from_inside != (plane_distance(to, plane) >= 0))
            kept[kept_count++] =
                from_inside ? crossing(from, to, plane) : crossing(to, from, plane);
    }
    // A plane adds at most one corner, unless rounding has dented a polygon of no area.
    kept_count = kept_count < MOST_CORNERS ? kept_count : MOST_CORNERS;
    memcpy(corners, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

int clip_triangle(const Draw *draw, int index, Vertex vertices[MOST_CORNERS]) {
    ClipPoint corners[MOST_CORNERS];
    int count = 3;
    for (int k = 0; k < 3; k++)
        corners[k] = to_clip(&draw->to_picture, draw->positions[draw->triangles[index][k]]);
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        count = clip_polygon(corners, count, plane);
    for (int k = 0; k < count; k++)
        vertices[k] = project(corners[k]);
    return count;
}
