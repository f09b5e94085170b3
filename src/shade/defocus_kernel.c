// Depth of field from one sharp picture and its nearness, worked out at half its size.
#include "math/exact.h"
#include "shade/defocus.h"

#include <math.h>

static const float LEAST_SOFTNESS = 0.002F; // colour is divided by it again

// Of each four pixels in two rows, from `x`.
LANES_INLINE F8 mean_of_fours(Row upper, Row lower, int plane, int x) {
    F8 left = f8_add(row_load(upper, plane, x), row_load(lower, plane, x));
    F8 right = f8_add(row_load(upper, plane, x + LANES), row_load(lower, plane, x + LANES));
    return f8_scale(f8_add_pairs(left, right), 0.25F);
}

// In both lanes of each pair.
LANES_INLINE F8 nearest_of_fours(Row upper, Row lower, int x) {
    F8 nearest = f8_max(row_load(upper, PLANE_NEARNESS, x), row_load(lower, PLANE_NEARNESS, x));
    return f8_max(nearest, f8_pick(nearest, i8_xor(i8_ramp(), i8_all(1))));
}

// Halving and doubling blur as much as a circle of radius 2, and a circle's soft rim adds half a
// pixel. The reach is what is left of the radius, in the larger pixels of the halved plate.
LANES_INLINE F8 reach_of(F8 radius) {
    F8 rest = f8_sqrt(f8_max(f8_sub(f8_square(radius), f8_all(3)), f8_all(1)));
    F8 reach = f8_line(rest, 0.5F, -0.5F);
    return f8_select(f8_greater(radius, f8_all(0)), reach, f8_sub(f8_all(0), reach));
}

// A pixel that holds any of a sharp subject counts as sharp, which keeps the subject's colour out
// of the blur behind it.
void KERNEL(defocus_halve)(const Darkroom *room, int level, int y) {
    (void)level;
    Row upper = row_of(&room->drawn, 2 * y), lower = row_of(&room->drawn, 2 * y + 1);
    Row out = row_of(&room->halved, y);
    for (int x = 0; x < room->halved.width; x += LANES) {
        V8 color = {mean_of_fours(upper, lower, PLANE_RED, 2 * x),
                    mean_of_fours(upper, lower, PLANE_GREEN, 2 * x),
                    mean_of_fours(upper, lower, PLANE_BLUE, 2 * x)};
        row_store_color(out, x, color);
        if (room->blur_slope == 0)
            continue;
        F8 twice = f8_add_pairs(nearest_of_fours(upper, lower, 2 * x),
                                nearest_of_fours(upper, lower, 2 * x + LANES));
        F8 radius = defocus_radius(room, f8_scale(twice, 0.5F));
        F8 reach = reach_of(radius), size = f8_abs(reach);
        row_store(out, PLANE_SOFTNESS, x, defocus_softness(radius));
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
        F8 softness = f8_clamp(f8_mad(gather.cover, f8_all(4), row_load(own, PLANE_SOFTNESS, x)),
                               LEAST_SOFTNESS, 1);
        V8 color = v8_mad(row_color(own, x), kept, gather.color);
        row_store_color(out, x, v8_scale(color, f8_div(softness, f8_add(gather.weight, kept))));
        row_store(out, PLANE_SOFTNESS, x, softness);
        row_store(out, PLANE_COVER, x, gather.cover);
    }
    plate_pad(&room->blurred, y);
}
