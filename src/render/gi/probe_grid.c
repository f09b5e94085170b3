// Lays out the grid of irradiance probes.
#include "core/base/memory.h"
#include "core/math/aabb.h"
#include "render/gi/internal.h"

#include <stdlib.h>

enum {
    PIXELS_A_PROBE = 150, // a small picture has fewer probes, between these limits
    FEWEST_PROBES = 500,
    MOST_PROBES = 6000,
    OUTER_LINES = 3, // on each side of the even ones
    SAMPLES_A_SHOT = 4,
};
// Each outer cell is this much wider than the last.
static const double GROWTH = 3;

// The bounds move in steps of a quarter to a half of the margin. If they followed every camera key,
// so would the light in every frame of the film.
static void include(Aabb *region, Vec3 point, double margin) {
    int exponent;
    frexp(margin, &exponent);
    double step = ldexp(0.25, exponent);
    Vec3 low = {round((point.x - margin) / step), round((point.y - margin) / step),
                round((point.z - margin) / step)};
    Vec3 high = {round((point.x + margin) / step), round((point.y + margin) / step),
                 round((point.z + margin) / step)};
    *region = aabb_join(*region, (Aabb){vec_scale(low, step), vec_scale(high, step)});
}

// What the cameras aim at, and the lamps that are near enough to matter to it.
static Aabb find_action(const Film *film) {
    Aabb region = AABB_EMPTY;
    for (const Shot *shot = film->shots; shot < film->shots + film->shot_count; shot++)
        for (int k = 0; k < SAMPLES_A_SHOT; k++) {
            double time = film_time(
                film, lerp(shot->first_frame, shot->end_frame - 1, k / (SAMPLES_A_SHOT - 1.0)));
            Vec3 target = curve3_at(&shot->target, time);
            double distance = fmax(vec_distance(target, curve3_at(&shot->at, time)), 0.05);
            include(&region, target, 0.4 * distance);
            for (int i = 0; i < film->look.light_count; i++) {
                Vec3 at = curve3_at(&film->look.lights[i].at, time);
                if (film->look.lights[i].kind != LIGHT_SUN &&
                    vec_distance(at, target) < 2 * distance)
                    include(&region, at, 0.3 * distance);
            }
        }
    return region;
}

static void lay_lines(ProbeGrid *grid, int axis, double length) {
    int even =
        2 * (int)clamp(ceil(length / grid->spacing / 2), 1, GRID_MOST_LINES / 2.0 - OUTER_LINES);
    int count = grid->counts[axis] = even + 2 * OUTER_LINES;
    double step = grid->spacing, at = step / 2;
    for (int k = count / 2; k < count; k++) {
        grid->lines[axis][k] = (float)at;
        grid->lines[axis][count - 1 - k] = (float)-at;
        step *= k >= count - OUTER_LINES - 1 ? GROWTH : 1;
        at += step;
    }
}

typedef struct {
    double area, middle, reach; // the last two along its axis
    int axis, piece;
} Wall;

static int compare_walls(const void *left, const void *right) {
    const Wall *a = left, *b = right;
    return a->area != b->area ? (a->area > b->area ? -1 : 1) : a->piece - b->piece;
}

static bool find_wall(const ProbeGrid *grid, const Part *part, Wall *wall) {
    Vec3 size = vec_sorted(shape_size(&part->shape));
    Vec3 reach = transform_reach(&part->placement, shape_size(&part->shape));
    Vec3 middle = vec_sub(part->placement.origin, grid->origin);
    for (int axis = 0; axis < 3 && size.y >= grid->spacing / 2; axis++)
        if (vec_component(reach, axis) < size.x + grid->spacing / 20 && size.x < size.y / 2) {
            *wall = (Wall){size.y * size.z, vec_component(middle, axis), size.x, axis, 0};
            return true;
        }
    return false;
}

// Moves the nearer of the lines on either side into the wall, unless another wall has it.
static void pin_line(ProbeGrid *grid, const Wall *wall, bool *pinned) {
    float *lines = grid->lines[wall->axis];
    int above = 0, count = grid->counts[wall->axis];
    while (above < count && lines[above] < wall->middle)
        above++;
    if (above == 0 || above == count)
        return;
    int nearer = above - (lines[above] - wall->middle > wall->middle - lines[above - 1]);
    int further = 2 * above - 1 - nearer;
    if (fabs(lines[nearer] - wall->middle) < wall->reach + grid->spacing / 50) {
        pinned[nearer] = true;
        return;
    }
    int moved = pinned[nearer] ? further : nearer;
    if (!pinned[moved])
        lines[moved] = (float)wall->middle;
    pinned[moved] = true;
}

static void pin_lines(ProbeGrid *grid, const Film *film) {
    Wall *walls = memory_alloc((size_t)film->set_count, sizeof *walls);
    size_t count = 0;
    for (int i = 0; i < film->set_count; i++)
        if (find_wall(grid, film->pieces[i].part, &walls[count]))
            walls[count++].piece = i;
    qsort(walls, count, sizeof *walls, compare_walls);
    bool pinned[3][GRID_MOST_LINES] = {0};
    for (size_t i = 0; i < count; i++)
        pin_line(grid, &walls[i], pinned[walls[i].axis]);
    free(walls);
}

ProbeGrid probe_grid_make(const RenderContext *context) {
    Aabb region = find_action(film_as_cut(context->film));
    Vec3 size = vec_sub(region.high, region.low);
    double pixels = (double)context->options.width * context->options.height;
    double probes = clamp(pixels / PIXELS_A_PROBE, FEWEST_PROBES, MOST_PROBES);
    double spacing = fmax(exact_pow(size.x * size.y * size.z / probes, 1.0 / 3),
                          vec_sorted(size).z / (GRID_MOST_LINES - 2 * OUTER_LINES));
    ProbeGrid grid = {vec_lerp(region.low, region.high, 0.5), .spacing = (float)spacing};
    for (int axis = 0; axis < 3; axis++)
        lay_lines(&grid, axis, vec_component(size, axis));
    pin_lines(&grid, context->film);
    return grid;
}
