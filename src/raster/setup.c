#include "raster/setup.h"

#include "base/limits.h"
#include "base/memory.h"

#include <string.h>

// One pixel short, so that corners are strictly less than 2^14 pixels apart.
enum { GUARD_LOW = 1 - GUARD_BAND, GUARD_HIGH = LIMIT_PICTURE_SIDE + GUARD_BAND - 1 };
enum { PLANE_COUNT = 5, MOST_CORNERS = 3 + PLANE_COUNT };

typedef struct Vertex {
    int32_t x, y; // subpixels
    float nearness;
    uint32_t outside; // a bit for each plane that it is beyond; the rest is unset if there is one
} Vertex;

typedef struct {
    double x, y, z, w;
} ClipPoint;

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

// To the nearest subpixel. The clamp holds the bound on corners against any rounding, and NaN.
static inline int32_t snap(double pixels) {
    double held = pixels > GUARD_LOW ? pixels : GUARD_LOW;
    held = held < GUARD_HIGH ? held : GUARD_HIGH;
    return (int32_t)((held + GUARD_BAND) * SUBPIXELS + 0.5) - GUARD_BAND * SUBPIXELS;
}

static inline Vertex project(ClipPoint p) {
    double inverse = 1 / p.w;
    return (Vertex){snap(p.x * inverse), snap(p.y * inverse), (float)(p.z * inverse), 0};
}

static inline int32_t least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t most(int32_t a, int32_t b) {
    return a > b ? a : b;
}

// The first and last pixels along one axis that have a sample between the corners.
static inline int first_pixel(int32_t a, int32_t b, int32_t c, int reach) {
    return most(0, (least(a, least(b, c)) + SUBPIXELS / 2 - reach - 1) >> SUBPIXEL_BITS);
}

static inline int last_pixel(int32_t a, int32_t b, int32_t c, int reach, int size) {
    return least(size - 1, (most(a, most(b, c)) - SUBPIXELS / 2 + reach) >> SUBPIXEL_BITS);
}

// The caller has made room.
static inline void add_triangle(Triangles *out, const Vertex *a, const Vertex *b, const Vertex *c,
                                uint32_t id, const RasterOptions *options) {
    int64_t ux = b->x - a->x, uy = b->y - a->y, vx = c->x - a->x, vy = c->y - a->y;
    int64_t area = ux * vy - uy * vx; // y runs down, so anticlockwise is negative
    if (area >= 0)
        return;
    int reach = options->sample_reach;
    int left = first_pixel(a->x, b->x, c->x, reach), top = first_pixel(a->y, b->y, c->y, reach);
    int right = last_pixel(a->x, b->x, c->x, reach, options->width);
    int bottom = last_pixel(a->y, b->y, c->y, reach, options->height);
    if (left > right || top > bottom)
        return;
    double du = (double)b->nearness - a->nearness, dv = (double)c->nearness - a->nearness;
    double inverse = 1 / (double)area;
    float nearer = b->nearness > c->nearness ? b->nearness : c->nearness;
    out->items[out->count++] = (Triangle){
        .x = {a->x, b->x, c->x},
        .y = {a->y, b->y, c->y},
        .left = (int16_t)left,
        .top = (int16_t)top,
        .right = (int16_t)right,
        .bottom = (int16_t)bottom,
        .id = id,
        .nearness = a->nearness,
        .nearest = a->nearness > nearer ? a->nearness : nearer,
        .slope_x = (du * (double)vy - dv * (double)uy) * inverse,
        .slope_y = (dv * (double)ux - du * (double)vx) * inverse,
    };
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
        ClipPoint from = corners[i], to = corners[(i + 1) % count];
        bool from_inside = plane_distance(from, plane) >= 0;
        if (from_inside)
            kept[kept_count++] = from;
        if (from_inside != (plane_distance(to, plane) >= 0))
            kept[kept_count++] =
                from_inside ? crossing(from, to, plane) : crossing(to, from, plane);
    }
    // A plane adds at most one corner, unless rounding has dented a polygon of no area.
    kept_count = least(kept_count, MOST_CORNERS);
    memcpy(corners, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

static void make_room(Triangles *triangles, int more) {
    triangles->items = memory_grow(triangles->items, &triangles->capacity,
                                   triangles->count + (size_t)more, sizeof *triangles->items);
}

static void add_clipped(Triangles *out, const Draw *draw, int index, const RasterOptions *options) {
    ClipPoint corners[MOST_CORNERS];
    int count = 3;
    for (int k = 0; k < 3; k++)
        corners[k] = to_clip(&draw->to_picture, draw->positions[draw->triangles[index][k]]);
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        count = clip_polygon(corners, count, plane);
    make_room(out, draw->triangle_count - index + MOST_CORNERS);
    for (int k = 2; k < count; k++) {
        Vertex a = project(corners[0]), b = project(corners[k - 1]), c = project(corners[k]);
        add_triangle(out, &a, &b, &c, draw->first_id + (uint32_t)index, options);
    }
}

static void transform_vertices(Vertex *vertices, const Draw *draw) {
    for (int i = 0; i < draw->vertex_count; i++) {
        ClipPoint p = to_clip(&draw->to_picture, draw->positions[i]);
        uint32_t outside = 0;
#pragma GCC unroll 5
        for (int plane = 0; plane < PLANE_COUNT; plane++)
            outside |= (uint32_t)(plane_distance(p, plane) < 0) << plane;
        vertices[i] = outside ? (Vertex){.outside = outside} : project(p);
    }
}

void setup_draw(Setup *setup, const Draw *draw, const RasterOptions *options) {
    setup->vertices = memory_grow(setup->vertices, &setup->vertex_capacity,
                                  (size_t)draw->vertex_count, sizeof *setup->vertices);
    transform_vertices(setup->vertices, draw);
    make_room(&setup->triangles, draw->triangle_count);
    for (int i = 0; i < draw->triangle_count; i++) {
        const uint32_t *corners = draw->triangles[i];
        const Vertex *a = &setup->vertices[corners[0]], *b = &setup->vertices[corners[1]],
                     *c = &setup->vertices[corners[2]];
        if (!(a->outside | b->outside | c->outside))
            add_triangle(&setup->triangles, a, b, c, draw->first_id + (uint32_t)i, options);
        else if (!(a->outside & b->outside & c->outside))
            add_clipped(&setup->triangles, draw, i, options);
    }
}
