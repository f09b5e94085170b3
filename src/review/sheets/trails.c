#include "review/sheets/trails.h"

#include "review/canvas/overlay.h"
#include "review/canvas/sheet.h"

enum { MOST_STEPS = 600 };
static const double LEAST_WAY = 0.02;                             // of the picture's height
static const double LINE_WIDTH = 1.5, DOT_RADIUS = 3.5, EDGE = 1; // pixels

typedef struct {
    int actor, point;
    Spot *spots;   // at each step, then at each pick; not a number when out of the picture
    double extent; // the longer side of the bounds round them
} Trail;

static int list_points(Arena *arena, const Film *film, const Figure *figure, Trail **trails) {
    int most = 0, count = 0;
    for (int i = 0; i < film->actor_count; i++)
        most += film->actors[i].rig->point_count;
    *trails = ARENA_NEW(arena, Trail, most);
    for (int i = 0; i < film->actor_count; i++)
        for (int point = 0; point < film->actors[i].rig->point_count; point++)
            if (figure_holds(figure, film, i, film->actors[i].rig->points[point].joint))
                (*trails)[count++] = (Trail){.actor = i, .point = point};
    return count;
}

static void follow(Trail *trails, int count, Canvas canvas, const Film *film, const Picks *picks,
                   int steps) {
    Pose *pose = pose_create(film);
    for (int step = 0; step < steps + picks->count; step++) {
        double frame = step < steps ? lerp(picks->frames[0], picks->frames[picks->count - 1],
                                           step / fmax(steps - 1, 1))
                                    : picks->frames[step - steps];
        pose_evaluate(pose, film_time(film, round(frame)));
        for (Trail *trail = trails; trail < trails + count; trail++)
            if (!overlay_find_point(pose, pose_point(pose, trail->actor, trail->point),
                                    canvas.width, canvas.height, &trail->spots[step]))
                trail->spots[step] = (Spot){NAN, NAN};
    }
    pose_destroy(pose);
}

static double extent_of(const Trail *trail, int steps) {
    Bounds bounds = BOUNDS_EMPTY;
    for (const Spot *spot = trail->spots; spot < trail->spots + steps; spot++)
        if (!isnan(spot->x))
            bounds = bounds_join(bounds, (Bounds){spot->x, spot->y, spot->x, spot->y});
    return fmax(fmax(bounds.right - bounds.left, bounds.bottom - bounds.top), 0);
}

// Returns the last of its spots that is in the picture.
static Spot draw_trail(Canvas canvas, const Trail *trail, int steps, int pick_count,
                       const Ink *inks) {
    const Spot *spots = trail->spots;
    for (int step = 1; step < steps; step++)
        canvas_line(canvas, spots[step - 1], spots[step], LINE_WIDTH + 2 * EDGE, INK_EDGE);
    for (int step = 1; step < steps; step++)
        canvas_line(canvas, spots[step - 1], spots[step], LINE_WIDTH, INK_TEXT);
    for (int i = 0; i < pick_count; i++) {
        canvas_disc(canvas, spots[steps + i], DOT_RADIUS + EDGE, INK_EDGE);
        canvas_disc(canvas, spots[steps + i], DOT_RADIUS, inks[i]);
    }
    while (isnan(spots[steps - 1].x))
        steps--;
    return spots[steps - 1];
}

static bool are_neighbours(const Film *film, const Trail *a, const Trail *b) {
    if (a->actor != b->actor)
        return false;
    const Rig *rig = film->actors[a->actor].rig;
    return rig_are_neighbours(rig, rig->points[a->point].joint, rig->points[b->point].joint);
}

Trails trails_draw(Canvas canvas, Arena *arena, const Film *film, const Figure *figure,
                   const Picks *picks, const Ink *inks) {
    Trail *trails;
    int count = list_points(arena, film, figure, &trails);
    Trails drawn = {0};
    int steps = (int)fmin(picks->frames[picks->count - 1] - picks->frames[0] + 1, MOST_STEPS);
    for (int i = 0; i < count; i++)
        trails[i].spots = ARENA_NEW(arena, Spot, steps + picks->count);
    follow(trails, count, canvas, film, picks, steps);
    for (int i = 0; i < count; i++)
        trails[i].extent = extent_of(&trails[i], steps);
    while (count && drawn.count < MOST_TRAILS) {
        Trail longest = trails[0];
        for (int i = 1; i < count; i++)
            longest = trails[i].extent > longest.extent ? trails[i] : longest;
        if (longest.extent < LEAST_WAY * canvas.height)
            break;
        const Actor *actor = &film->actors[longest.actor];
        if (!drawn.count)
            drawn.dots = longest.spots + steps;
        drawn.names[drawn.count++] =
            (Tag){draw_trail(canvas, &longest, steps, picks->count, inks),
                  arena_format(arena, "%s.%s", actor->name, actor->rig->points[longest.point].name),
                  INK_TEXT, false};
        for (int i = 0; i < count; i++)
            if (are_neighbours(film, &longest, &trails[i]))
                trails[i].extent = 0;
    }
    return drawn;
}
