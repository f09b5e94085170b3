// Depth of field from one sharp picture and its nearness, worked out at half its size.
#include "math/exact.h"
#include "shade/defocus.h"

#include <math.h>

// Pixels in focus count for almost nothing, so a subject's colour stays out of the blur round it.
typedef struct {
    V8 color;
    F8 radius, weight;
} Sum;

LANES_INLINE Sum weigh_pair(const Darkroom *room, Row upper, Row lower, int x) {
    F8 above = defocus_radius(room, row_load(upper, PLANE_NEARNESS, x));
    F8 below = defocus_radius(room, row_load(lower, PLANE_NEARNESS, x));
    F8 first = f8_add(defocus_softness(above), f8_all(LEAST_SOFTNESS));
    F8 second = f8_add(defocus_softness(below), f8_all(LEAST_SOFTNESS));
    return (Sum){v8_mad(row_color(upper, x), first, v8_scale(row_color(lower, x), second)),
                 f8_mad(above, first, f8_mul(below, second)), f8_add(first, second)};
}

// Halving and doubling blur as much as a circle of radius 2, and a circle's soft rim adds half a
// pixel. The reach is what is left of the radius, in the larger pixels of the halved plate.
LANES_INLINE F8 reach_of(F8 radius) {
    F8 rest = f8_sqrt(f8_max(f8_sub(f8_square(radius), f8_all(3)), f8_all(1)));
    F8 reach = f8_line(rest, 0.5F, -0.5F);
    return f8_select(f8_greater(radius, f8_all(0)), reach, f8_sub(f8_all(0), reach));
}

void KERNEL(defocus_halve)(const Darkroom *room, int level, int y) {
    (void)level;
    Row upper = row_of(&room->drawn, 2 * y), lower = row_of(&room->drawn, 2 * y + 1);
    Row out = row_of(&room->halved, y);
    for (int x = 0; x < room->halved.width; x += LANES) {
        Sum a = weigh_pair(room, upper, lower, 2 * x);
        Sum b = weigh_pair(room, upper, lower, 2 * x + LANES);
        F8 share = f8_inverse(f8_add_pairs(a.weight, b.weight));
        V8 color = {f8_add_pairs(a.color.x, b.color.x), f8_add_pairs(a.color.y, b.color.y),
                    f8_add_pairs(a.color.z, b.color.z)};
        F8 reach = reach_of(f8_mul(f8_add_pairs(a.radius, b.radius), share)), size = f8_abs(reach);
        row_store_color(out, x, v8_scale(color, share));
        row_store(out, PLANE_REACH, x, reach);
        row_store(out, PLANE_DENSITY, x,
                  f8_inverse(f8_line(f8_mad(size, size, size), (float)PI, 1)));
    }
    plate_pad(&room->halved, y);
}

// How far from these eight pixels is the furthest that adds to one of them.
LANES_INLINE float widest_reach(const Darkroom *room, F8 own, int x, int y) {
    int most = (int)(room->most_blur / 2) + 1, aside = (most + LANES - 1) / LANES * LANES;
    F8 least = f8_sub(f8_all(0), f8_abs(own));
    for (int j = -most; j <= most; j++) {
        const float *row = plate_row(&room->halved, PLANE_REACH, y + j) + x;
        for (int i = -aside; i <= aside; i += LANES)
            least = f8_min(least, f8_load(row + i));
    }
    return -f8_least(least);
}

typedef struct {
    F8 reach, density; // of the pixels that gather
    V8 color;
    F8 weight, cover;
} Gather;

// A nearer pixel spreads by its own reach. A further one shows only as far as the pixel that
// gathers is itself spread, so a blurred background never creeps over a sharp subject.
LANES_INLINE void gather_from(Gather *gather, Row row, int x, float distance) {
    F8 reach = row_load(row, PLANE_REACH, x);
    F8 density = f8_select(f8_greater(gather->reach, reach), row_load(row, PLANE_DENSITY, x),
                           gather->density);
    F8 inside = f8_add(f8_abs(f8_min(reach, gather->reach)), f8_all(1 - distance));
    F8 weight = f8_mul(f8_clamp(inside, 0, 1), density);
    gather->color = v8_mad(row_color(row, x), weight, gather->color);
    gather->weight = f8_add(gather->weight, weight);
    gather->cover = f8_add(gather->cover, f8_keep(f8_greater(f8_all(0), reach), weight));
}

LANES_INLINE void gather_circle(Gather *gather, const Plate *plate, int x, int y, float reach) {
    float limit = (reach + 1) * (reach + 1);
    int rows = (int)ceilf(reach);
    for (int j = -rows; j <= rows; j++) {
        Row row = row_of(plate, y + j);
        if (j)
            gather_from(gather, row, x, fabsf((float)j));
        for (int i = 1; (float)(i * i + j * j) < limit; i++) {
            float distance = sqrtf((float)(i * i + j * j));
            gather_from(gather, row, x - i, distance);
            gather_from(gather, row, x + i, distance);
        }
    }
}

void KERNEL(defocus_gather)(const Darkroom *room, int level, int y) {
    (void)level;
    Row own = row_of(&room->halved, y), out = row_of(&room->blurred, y);
    for (int x = 0; x < room->halved.width; x += LANES) {
        F8 none = f8_all(0);
        Gather gather = {row_load(own, PLANE_REACH, x),
                         row_load(own, PLANE_DENSITY, x),
                         {none, none, none},
                         none,
                         none};
        gather_circle(&gather, &room->halved, x, y, widest_reach(room, gather.reach, x, y));
        // A pixel in focus shows as far as the blur of others leaves it uncovered.
        F8 kept = f8_min(gather.density, f8_max(f8_sub(f8_all(1), gather.cover), f8_all(0.02F)));
        F8 softness = f8_clamp(f8_line(gather.weight, 8, LEAST_SOFTNESS), 0, 1);
        V8 color = v8_mad(row_color(own, x), kept, gather.color);
        row_store_color(out, x, v8_scale(color, f8_div(softness, f8_add(gather.weight, kept))));
        row_store(out, PLANE_SOFTNESS, x, softness);
        row_store(out, PLANE_COVER, x, gather.cover);
    }
    plate_pad(&room->blurred, y);
}
