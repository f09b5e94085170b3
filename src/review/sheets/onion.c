#include "review/canvas/overlay.h"
#include "review/sheets/sheets.h"

#include "core/base/memory.h"

#include <assert.h>
#include <stdlib.h>

// The ways that a figure's named points go across a picture, from the first pick to the last.

enum { MOST_TRAILS = 6 };

typedef struct {
    Tag names[MOST_TRAILS]; // the longest first
    int count;
    const Spot *dots; // of the longest, at each pick; not a number when out of the picture
} Trails;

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

// Draws those that go furthest, but only one on a joint and its neighbours, with a dot at each pick
// in that pick's ink. The film's camera must be still.
static Trails trails_draw(Canvas canvas, Arena *arena, const Film *film, const Figure *figure,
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

// The onion skin.

_Static_assert(MOST_TAGS >= ONION_MOST_PICKS + MOST_TRAILS, "each pick and trail has a tag");

enum { LEAST_WIDTH = 720, SWATCH = 36 }; // pixels
static const double STILL = 1.5;         // pixels that a piece may move and have no ghost
// From the key pick outwards.
static const Ink EARLIER[] = {{130, 225, 255, 120}, {80, 130, 255, 70}};
static const Ink LATER[] = {{255, 200, 90, 120}, {255, 100, 60, 70}};

typedef struct {
    const ContactOptions *options;
    Arena *arena;
    const Film *film; // with one still camera
    Renderer *colors, *ids;
    Canvas canvas;
    bool *busy;   // by pixel: whether a figure or a ghost is there
    double *ways; // by piece: how far it gets from its place at the key pick, in pixels
    Ink inks[ONION_MOST_PICKS];
    Spot tips[ONION_MOST_PICKS]; // a place on each pick's shape; not a number when it has none
} Onion;

static Ink ink_of(const Picks *picks, int index) {
    if (index == picks->key)
        return INK_TEXT;
    const Ink *ends = index < picks->key ? EARLIER : LATER;
    int side = index < picks->key ? picks->key : picks->count - 1 - picks->key;
    double share = (abs(index - picks->key) - 1) / fmax(side - 1, 1);
    return (Ink){(uint8_t)lerp(ends[0].red, ends[1].red, share),
                 (uint8_t)lerp(ends[0].green, ends[1].green, share),
                 (uint8_t)lerp(ends[0].blue, ends[1].blue, share),
                 (uint8_t)lerp(ends[0].alpha, ends[1].alpha, share)};
}

static Ink opaque(Ink ink) {
    return (Ink){ink.red, ink.green, ink.blue, 255};
}

// At most how far any corner of a piece's box has gone, in pixels at the depth of its middle.
static double way_between(const Pose *from, const Pose *to, int piece, int height) {
    const Transform *a = &from->pieces[piece], *b = &to->pieces[piece];
    Vec3 size = shape_size(&from->film->pieces[piece].part->shape);
    double metres = vec_distance(a->origin, b->origin) + size.x * vec_distance(a->x, b->x) +
                    size.y * vec_distance(a->y, b->y) + size.z * vec_distance(a->z, b->z);
    double depth = fmax(vec_distance(a->origin, from->view.eye), NEAREST_FOCUS);
    return metres * from->view.focal * height / 2 / depth;
}

static void measure_ways(Onion *onion) {
    const Film *film = onion->film;
    const Picks *picks = &onion->options->picks;
    Pose *key = pose_create(film), *other = pose_create(film);
    pose_evaluate(key, film_time(film, picks->frames[picks->key]));
    onion->ways = ARENA_NEW(onion->arena, double, film->piece_count);
    for (int pick = 0; pick < picks->count; pick++) {
        pose_evaluate(other, film_time(film, picks->frames[pick]));
        for (int i = film->set_count; i < film->piece_count; i++)
            if (figure_holds(&onion->options->figure, film, film->pieces[i].actor,
                             film->pieces[i].part->joint))
                onion->ways[i] =
                    fmax(onion->ways[i], way_between(key, other, i, onion->canvas.height));
    }
    pose_destroy(key);
    pose_destroy(other);
}

// By piece: all those of the figure that belong to an actor of which some part moves.
static const bool *find_movers(const Onion *onion) {
    const Film *film = onion->film;
    bool *actors = ARENA_NEW(onion->arena, bool, film->actor_count);
    bool *pieces = ARENA_NEW(onion->arena, bool, film->piece_count);
    for (int i = film->set_count; i < film->piece_count; i++)
        actors[film->pieces[i].actor] |= onion->ways[i] > STILL;
    for (int i = film->set_count; i < film->piece_count; i++)
        pieces[i] = actors[film->pieces[i].actor] &&
                    figure_holds(&onion->options->figure, film, film->pieces[i].actor,
                                 film->pieces[i].part->joint);
    return pieces;
}

// Fills `mask`, and finds the tip: the top of the piece that moves furthest, of those in view
// and not behind `solid`, which may be NULL.
static void find_shape(Onion *onion, int pick, const bool *movers, const bool *solid, bool *mask) {
    const Picks *picks = &onion->options->picks;
    int width = onion->canvas.width * GHOST_SAMPLES, height = onion->canvas.height * GHOST_SAMPLES;
    const uint16_t *ids = renderer_draw_pieces(onion->ids, picks->frames[pick]);
    double furthest = STILL;
    onion->tips[pick] = (Spot){NAN, NAN};
    for (int y = 0, i = 0; y < height; y++)
        for (int x = 0; x < width; x++, i++) {
            mask[i] = ids[i] && movers[ids[i] - 1];
            if (!mask[i])
                continue;
            onion->busy[y / GHOST_SAMPLES * onion->canvas.width + x / GHOST_SAMPLES] = true;
            if (onion->ways[ids[i] - 1] > furthest && !(solid && solid[i])) {
                furthest = onion->ways[ids[i] - 1];
                onion->tips[pick] = (Spot){(x + 0.5) / GHOST_SAMPLES, (y + 0.5) / GHOST_SAMPLES};
            }
        }
}

// The ghosts furthest in time go down first.
static void draw_figures(Onion *onion) {
    const Picks *picks = &onion->options->picks;
    Canvas canvas = onion->canvas;
    size_t samples = (size_t)canvas.width * (size_t)canvas.height * GHOST_SAMPLES * GHOST_SAMPLES;
    bool *solid = memory_alloc(samples, sizeof *solid), *mask = memory_alloc(samples, sizeof *mask);
    onion->busy = ARENA_NEW(onion->arena, bool, (size_t)canvas.width *(size_t)canvas.height);
    measure_ways(onion);
    const bool *movers = find_movers(onion);
    find_shape(onion, picks->key, movers, NULL, solid);
    canvas_paste(canvas, renderer_draw_color(onion->colors, picks->frames[picks->key]));
    ghost_mute(canvas, solid);
    progress_step(onion->options->progress);
    for (int away = picks->count - 1; away > 0; away--)
        for (int pick = picks->key - away; pick <= picks->key + away; pick += 2 * away) {
            if (pick < 0 || pick >= picks->count)
                continue;
            find_shape(onion, pick, movers, solid, mask);
            ghost_draw(canvas, &(Ghost){renderer_draw_color(onion->colors, picks->frames[pick]),
                                        mask, solid, ink_of(picks, pick), pick < picks->key});
            progress_step(onion->options->progress);
        }
    free(solid);
    free(mask);
}

// A pick's number goes to its dot on the longest trail, or else to its tip.
static void draw_trails_and_tags(const Onion *onion) {
    const Picks *picks = &onion->options->picks;
    Trails trails = trails_draw(onion->canvas, onion->arena, onion->film, &onion->options->figure,
                                picks, onion->inks);
    Tag tags[MOST_TAGS];
    int count = 0;
    for (int i = 0; i < picks->count; i++) {
        Spot spot = trails.count && !isnan(trails.dots[i].x) ? trails.dots[i] : onion->tips[i];
        if (!isnan(spot.x))
            tags[count++] = (Tag){spot, arena_format(onion->arena, "%d", picks->frames[i]),
                                  onion->inks[i], true};
    }
    for (int i = 0; i < trails.count; i++)
        tags[count++] = trails.names[i];
    tags_draw(onion->canvas, onion->busy, tags, count);
}

static void write_legend(const Onion *onion, SheetLine line, int pick) {
    const ContactOptions *options = onion->options;
    int frame = options->picks.frames[pick], side = pick - options->picks.key;
    const int dash = SWATCH / 4, top = line.canvas.height / 2;
    for (int left = 0; left < SWATCH - dash; left += side < 0 ? 2 * dash : dash)
        canvas_fill(canvas_part(line.canvas, left, side ? top : top - 5, dash, side ? 3 : 13),
                    onion->inks[pick]);
    line.x = SWATCH;
    sheet_say(&line, onion->inks[pick], side < 0 ? "earlier" : side ? "later" : "solid");
    line.x = 3 * SWATCH;
    contact_say_moment(&line, options->film, frame);
    sheet_say(&line, INK_QUIET, " · ");
    sheet_say_name(&line, INK_QUIET, options->film->shots[film_shot(options->film, frame)].name);
    const Beat *beats;
    for (int i = 0, count = contact_beats(options, pick, &beats); i < count; i++) {
        sheet_say(&line, INK_QUIET, " · ");
        contact_say_beat(&line, options->film, &beats[i], frame);
    }
}

static Sheet create_sheet(Arena *arena, const ContactOptions *options) {
    int width = options->render.width;
    const char *name = options->figure.name;
    SheetLayout layout = {
        1, 1, (int)fmax(width, LEAST_WIDTH), width, options->render.height, options->picks.count};
    return sheet_create_unscaled(
        layout, options->film->title,
        name ? arena_format(arena, "onion skin of %s", name) : "onion skin",
        arena_format(arena, "%s. One fixed view, from where the camera is at frame %d.",
                     contact_summary(arena, options), options->picks.frames[options->picks.key]));
}

Sheet onion_sheet(const ContactOptions *options) {
    assert(options->picks.count <= ONION_MOST_PICKS);
    const Picks *picks = &options->picks;
    int key = picks->frames[picks->key];
    RenderOptions fine = options->render;
    fine.width *= GHOST_SAMPLES;
    fine.height *= GHOST_SAMPLES;
    Arena *arena = arena_create();
    const Film *film = options->figure.name ? aim_fixed(arena, options->film, &options->figure,
                                                        picks, fine.width / (double)fine.height)
                                            : aim_held(arena, options->film, key);
    RenderContext *context = context_create(film, options->render),
                  *fine_context = context_create(film, fine);
    Sheet sheet = create_sheet(arena, options);
    Onion onion = {.options = options,
                   .arena = arena,
                   .film = film,
                   .colors = renderer_create(context),
                   .ids = renderer_create(fine_context),
                   .canvas = sheet_panel(&sheet, 0, 0)};
    for (int i = 0; i < picks->count; i++) {
        onion.inks[i] = opaque(ink_of(picks, i));
        write_legend(&onion, sheet_caption(&sheet, 0, 0, i), i);
    }
    draw_figures(&onion);
    draw_trails_and_tags(&onion);
    burn_draw(&(Burner){film, options->score}, options->layers, key, onion.canvas);
    renderer_destroy(onion.colors);
    renderer_destroy(onion.ids);
    context_destroy(context);
    context_destroy(fine_context);
    arena_destroy(arena);
    return sheet;
}
