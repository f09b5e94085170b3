// Marks as decals, each drawn from its signed distance field, so that it is smooth at any size.
#include "render/material/material_kernels.h"

// Places in a mark's plane, and the width over which its edge is blurred at each.
typedef struct {
    F8 u, v, blur;
} MarkPlane;

// The share of a blurred pixel that is inside an edge `depth` away.
SIMD_INLINE F8 inside(F8 depth, F8 blur) {
    return f8_ease(f8_clamp(f8_add(f8_div(depth, blur), f8_all(0.5F)), 0, 1));
}

SIMD_INLINE F8 hypotenuse(F8 a, F8 b) {
    return f8_sqrt(f8_mad(a, a, f8_square(b)));
}

// How much of each pixel the mark covers. One smaller than a pixel gets fainter, not thinner.
static F8 oval_cover(const Mark *mark, const MarkPlane *plane, F8 wander) {
    float a = (float)mark->half_width, b = (float)mark->half_height, least = a < b ? a : b;
    F8 u = f8_scale(f8_add(f8_abs(plane->u), f8_all(a * 1e-4F)), 1 / a);
    F8 height = plane->v;
    if (mark->bend != 0)
        height = f8_sub(height, f8_line(f8_square(u), -(float)mark->bend, (float)mark->bend));
    F8 v = f8_scale(height, 1 / b), radius = hypotenuse(u, v);
    F8 reach = f8_div(radius, hypotenuse(f8_scale(u, 1 / a), f8_scale(v, 1 / b)));
    F8 depth = f8_mad(f8_sub(f8_all(1), radius), reach, wander);
    F8 cover = inside(depth, plane->blur);
    return f8_mul(cover, f8_min(f8_div(f8_all(2 * least), plane->blur), f8_all(1)));
}

// Moves `t`, which runs from -1 to 1 along a line, to the nearest place in a dash.
SIMD_INLINE F8 into_dash(const Mark *mark, F8 t) {
    const float filled = 0.68F;
    float count = (float)mark->dashes;
    float half = filled / count - (float)(mark->half_height / mark->half_width);
    half = half > 0 ? half : 0;
    F8 dash = f8_clamp(f8_from_i8(i8_floor(f8_line(t, count / 2, count / 2))), 0, count - 1);
    F8 middle = f8_line(dash, 2 / count, 1 / count - 1);
    return f8_add(middle, f8_clamp(f8_sub(t, middle), -half, half));
}

static F8 line_cover(const Mark *mark, const MarkPlane *plane, F8 wander) {
    float half = (float)mark->half_width, bend = (float)mark->bend;
    F8 t = f8_clamp(f8_scale(plane->u, 1 / half), -1, 1), du, dv;
    // Each step slides along the parabola's tangent, toward its nearest point.
    for (int step = 0, steps = bend != 0 ? 2 : 0;; step++) {
        if (step == steps && mark->dashes)
            t = into_dash(mark, t);
        du = f8_sub(plane->u, f8_scale(t, half));
        dv = f8_sub(plane->v, f8_line(f8_square(t), -bend, bend));
        if (step == steps)
            break;
        F8 rise = f8_scale(t, -2 * bend);
        F8 slide =
            f8_div(f8_mad(dv, rise, f8_scale(du, half)), f8_mad(rise, rise, f8_all(half * half)));
        t = f8_clamp(f8_add(t, slide), -1, 1);
    }
    F8 distance = hypotenuse(du, dv);
    F8 radius = f8_scale(f8_line(f8_square(t), -(float)mark->taper, 1), (float)mark->half_height);
    radius = f8_max(f8_add(radius, wander), f8_all(0));
    return f8_sub(inside(f8_add(distance, radius), plane->blur),
                  inside(f8_sub(distance, radius), plane->blur));
}

// How far a hand has strayed from the true edge.
static F8 find_wander(const Mark *mark, const MarkPlane *plane, F8 pixel, int32_t seed) {
    if (mark->ragged == 0)
        return f8_all(0);
    float least = (float)fmin(mark->half_width, mark->half_height);
    float cells = (mark->kind == MARK_OVAL ? 1.4F : 0.25F) / least;
    V8 at = {plane->u, plane->v, f8_all(0)};
    F8 broad = f8_mul(noise(at, cells, cells, seed), detail_fade(pixel, cells));
    F8 fine = f8_mul(noise(at, 5 * cells, 4 * cells, ~seed), detail_fade(pixel, 5 * cells));
    return f8_scale(f8_mad(fine, f8_all(0.2F), broad), least * (float)mark->ragged);
}

static F8 find_cover(const Mark *mark, const Hits *hits, const SurfacePoints *points,
                     int32_t seed) {
    float least = (float)fmin(mark->half_width, mark->half_height);
    V8 offset = v8_sub(points->at, v8_of(mark->centre));
    // A slanted pixel is drawn out one way only, so this is the mean of its two widths.
    F8 pixel = f8_div(points->pixel, f8_sqrt(f8_max(hits->facing, f8_all(0.1F))));
    MarkPlane plane = {v8_dot(offset, v8_of(mark->across)), v8_dot(offset, v8_of(mark->up)),
                       f8_max(f8_scale(pixel, 1.5F), f8_all(2 * least * (float)mark->soft))};
    F8 margin = f8_add(plane.blur, f8_all((float)(mark->half_height + 1.3 * least * mark->ragged)));
    I8 near = i8_and(f8_greater(f8_add(margin, f8_all((float)mark->half_width)), f8_abs(plane.u)),
                     f8_greater(f8_add(margin, f8_all((float)fabs(mark->bend))), f8_abs(plane.v)));
    F8 side = f8_all(1);
    if (!mark->through)
        side = f8_clamp(f8_line(v8_dot(points->normal, v8_of(mark->facing)), 12, -0.01F), 0, 1);
    if (!mask_any(i8_and(near, f8_greater(side, f8_all(0)))))
        return f8_all(0);
    F8 wander = find_wander(mark, &plane, pixel, seed);
    F8 cover = mark->kind == MARK_OVAL ? oval_cover(mark, &plane, wander)
                                       : line_cover(mark, &plane, wander);
    return f8_keep(near, f8_mul(cover, side));
}

// On metal, tint is colour, and paint hides it.
SIMD_INLINE void paint(const Surface *surface, const Mark *mark, F8 cover, Bsdf *bsdf) {
    F8 shine = f8_all(MATERIAL_TRAITS[surface->kind].metallic ? 0.04F
                      : mark->gloss > 0                       ? 1.0F
                                                              : 0.0F);
    cover = f8_scale(cover, (float)mark->opacity);
    bsdf->albedo = v8_lerp(bsdf->albedo, v8_color(mark->color), cover);
    bsdf->tint = v8_lerp(bsdf->tint, v8_grey(shine), cover);
    bsdf->roughness = f8_lerp(bsdf->roughness, f8_all(gloss_roughness(mark->gloss)), cover);
}

static int32_t mark_seed(const Surface *surface, int index) {
    return surface->seed ^ (index + 1) << 8;
}

// A mark masks others by what is left of it after its own masks, whatever its opacity.
static void paint_masked(const Surface *surface, const Mark *marks, const Hits *hits,
                         const SurfacePoints *points, Bsdf *bsdf) {
    F8 covers[LIMIT_MARKS];
    for (int k = 0; k < surface->instance->part->mark_count; k++) {
        const Mark *mark = &marks[k];
        F8 cover = mark->hidden ? f8_all(0) : mark->within ? covers[mark->within - 1] : f8_all(1);
        if (mark->outside)
            cover = f8_mul(cover, f8_sub(f8_all(1), covers[mark->outside - 1]));
        if (mask_any(f8_greater(cover, f8_all(0)))) {
            cover = f8_mul(cover, find_cover(mark, hits, points, mark_seed(surface, k)));
            paint(surface, mark, cover, bsdf);
        }
        covers[k] = cover;
    }
}

void KERNEL(marks_apply)(const Surface *surface, const Hits *hits, const SurfacePoints *points,
                         int count, Bsdf *bsdf) {
    const Part *part = surface->instance->part;
    const Mark *marks = surface->marks ? surface->marks : part->marks;
    bool masked = false;
    for (int k = 0; k < part->mark_count; k++)
        masked = masked || marks[k].within || marks[k].outside;
    for (int n = 0; masked && n < count; n++)
        paint_masked(surface, marks, &hits[n], &points[n], &bsdf[n]);
    for (int k = 0; !masked && k < part->mark_count; k++)
        for (int n = 0; !marks[k].hidden && n < count; n++)
            paint(surface, &marks[k],
                  find_cover(&marks[k], &hits[n], &points[n], mark_seed(surface, k)), &bsdf[n]);
}
