#include "render/frame/tile_depths.h"

#include <float.h>

// A share of the depth, for the rounding in a fragment's position.
static const double LEEWAY = 1e-4;

static void widen(InverseDepthRange *range, float least, float most) {
    range->least = least < range->least ? least : range->least;
    range->most = most > range->most ? most : range->most;
}

// Lane by lane, which a compiler can do several at a time.
static void widen_by_strip(InverseDepthRange *range, const VisibilitySample *samples, int count) {
    float least[STRIP_WIDTH], most[STRIP_WIDTH] = {0};
    for (int k = 0; k < STRIP_WIDTH; k++)
        least[k] = FLT_MAX;
    for (int i = 0; i < count; i++)
        for (int k = 0; k < STRIP_WIDTH; k++) {
            float inverse_depth = samples[i].inverse_depth[k];
            float counted = inverse_depth + (inverse_depth > 0 ? 0 : FLT_MAX);
            least[k] = counted < least[k] ? counted : least[k];
            most[k] = inverse_depth > most[k] ? inverse_depth : most[k];
        }
    for (int k = 0; k < STRIP_WIDTH; k++)
        widen(range, least[k], most[k]);
}

TileDepths tile_depths_find(const VisibilityTile *tile, int samples, Rect area) {
    TileDepths depths = {.whole = {FLT_MAX, 0}};
    for (int cell = 0; cell < TILE_CELLS; cell++)
        depths.cells[cell] = depths.whole;
    int width = area.right - area.left, height = area.bottom - area.top;
    for (int i = 0; i < width; i += STRIP_WIDTH)
        for (int j = 0; j < height; j += CELL_SIDE) {
            InverseDepthRange *cell =
                &depths.cells[j / CELL_SIDE * (TILE_SIDE / CELL_SIDE) + i / CELL_SIDE];
            int first = strip_row(i, j) * samples;
            int rows = height - j < CELL_SIDE ? height - j : CELL_SIDE;
            widen_by_strip(cell, &tile->samples[first], rows * samples);
            widen(&depths.whole, cell->least, cell->most);
        }
    return depths;
}

Corners tile_depths_corners(const Scene *scene, Rect pixels, InverseDepthRange range) {
    double near = (1 - LEEWAY) / range.most, far = (1 + LEEWAY) / range.least;
    Corners corners;
    for (int k = 0; k < 4; k++) {
        double x = k & 1 ? pixels.right : pixels.left, y = k & 2 ? pixels.bottom : pixels.top;
        double ray[3];
        for (int axis = 0; axis < 3; axis++)
            ray[axis] =
                scene->to_ray[axis][0] * x + scene->to_ray[axis][1] * y + scene->to_ray[axis][3];
        corners.at[k] = vec_scale((Vec3){ray[0], ray[1], ray[2]}, near);
        corners.at[k + 4] = vec_scale((Vec3){ray[0], ray[1], ray[2]}, far);
    }
    return corners;
}
