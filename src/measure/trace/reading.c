#include "measure/trace/trace.h"

#include "core/base/hash.h"
#include "core/math/exact.h"
#include "render/raster/raster.h"

#include <assert.h>
#include <string.h>

static void measure_run(const Sight *sight, const float *inverse_depth, int row, int first, int end,
                        Silhouette *silhouette) {
    int64_t length = end - first;
    silhouette->pixels += length;
    silhouette->sum_x += length * (first + end - 1) / 2;
    silhouette->sum_y += length * row;
    const View *view = &sight->pose->view;
    if (view->right.y != 0) {
        for (int column = first; column < end; column++) {
            Vec3 ray = view_ray(view, sight->width, sight->height, column + 0.5, row + 0.5);
            silhouette->top = fmax(silhouette->top, view->eye.y + ray.y / inverse_depth[column]);
        }
        return;
    }
    // The camera is level, so one row's rays all climb alike.
    double climb = view_ray(view, sight->width, sight->height, first + 0.5, row + 0.5).y;
    float least = inverse_depth[first], most = least;
    for (int column = first + 1; column < end; column++) {
        least = inverse_depth[column] < least ? inverse_depth[column] : least;
        most = inverse_depth[column] > most ? inverse_depth[column] : most;
    }
    double top = view->eye.y + climb / (climb > 0 ? least : most);
    silhouette->top = top > silhouette->top ? top : silhouette->top;
}

// Where the run of equal ids from `first` ends. Most are long, so it strides while it can.
static int run_end(const uint16_t *ids, int first, int limit) {
    enum { STRIDE = 8 };
    int end = first + 1;
    while (end + STRIDE <= limit && !memcmp(ids + end - 1, ids + end, STRIDE * sizeof *ids))
        end += STRIDE;
    while (end < limit && ids[end] == ids[first])
        end++;
    return end;
}

static void measure_tile(const Sight *sight, const bool *wanted, int left, int top,
                         Silhouette *silhouettes) {
    IdPass pass = sight->pass;
    int right = left + TILE_SIDE < sight->width ? left + TILE_SIDE : sight->width;
    for (int row = top; row < top + TILE_SIDE && row < sight->height; row++) {
        size_t start = (size_t)row * (size_t)sight->width;
        const uint16_t *ids = pass.ids + start;
        for (int first = left, end; first < right; first = end) {
            end = run_end(ids, first, right);
            int piece = ids[first] - 1;
            if (piece >= 0 && wanted[piece])
                measure_run(sight, pass.inverse_depth + start, row, first, end,
                            &silhouettes[piece]);
        }
    }
}

Sight sight_draw(Renderer *renderer, RenderOptions options, int frame, int camera_frame,
                 const bool *wanted, Silhouette *silhouettes) {
    IdPass pass = renderer_draw_ids_of(renderer, frame, camera_frame, wanted);
    Sight sight = {renderer_pose(renderer), options.width, options.height, silhouettes, pass, NULL};
    for (int i = 0; i < sight.pose->film->piece_count; i++)
        silhouettes[i] = (Silhouette){.top = -INFINITY};
    for (int top = 0, tile = 0; top < sight.height; top += TILE_SIDE)
        for (int left = 0; left < sight.width; left += TILE_SIDE, tile++)
            if (!pass.skipped || !pass.skipped[tile])
                measure_tile(&sight, wanted, left, top, silhouettes);
    return sight;
}

void signal_mark_subject(const Film *film, const Signal *signal, bool *pieces) {
    for (int i = 0; signal->pieces && i < film->piece_count; i++)
        pieces[i] = pieces[i] || signal->pieces[i];
    for (int i = 0; i < signal_landmark_count(signal); i++)
        if (signal->kind != SIGNAL_PLACE && signal->landmarks[i].piece >= 0)
            pieces[signal->landmarks[i].piece] = true;
}

static Silhouette group_silhouette(const Signal *signal, const Sight *sight) {
    Silhouette whole = {.top = -INFINITY};
    for (int i = 0; i < sight->pose->film->piece_count; i++) {
        const Silhouette *piece = &sight->silhouettes[i];
        if (signal->pieces[i])
            whole = (Silhouette){whole.pixels + piece->pixels, whole.sum_x + piece->sum_x,
                                 whole.sum_y + piece->sum_y, fmax(whole.top, piece->top)};
    }
    return whole;
}

static Vec3 on_screen(const Landmark *landmark, const Sight *sight) {
    ScreenPoint point = view_project(&sight->pose->view, sight->width, sight->height,
                                     pose_landmark(sight->pose, landmark));
    return point.depth > 0 ? (Vec3){point.x, point.y, 0} : SIGNAL_UNSEEN;
}

// The piece at a place on the screen, or -1.
static int piece_at(const Sight *sight, Vec3 screen) {
    if (!(screen.x >= 0 && screen.x < sight->width && screen.y >= 0 && screen.y < sight->height))
        return -1;
    int x = (int)screen.x, y = (int)screen.y;
    int tile = y / TILE_SIDE * raster_tiles(sight->width) + x / TILE_SIDE;
    if (sight->pass.skipped && sight->pass.skipped[tile])
        return -1;
    return sight->pass.ids[(size_t)y * (size_t)sight->width + (size_t)x] - 1;
}

void sight_find_fronts(const Sight *sight, int *fronts) {
    const Measures *measures = &sight->pose->film->measures;
    for (int i = 0; i < measures->signal_count; i++, fronts += MOST_LANDMARKS)
        for (int k = 0; k < signal_landmark_count(&measures->signals[i]); k++)
            fronts[k] = piece_at(sight, on_screen(&measures->signals[i].landmarks[k], sight));
}

uint64_t sight_hash_landmarks(const Sight *sight, uint64_t seed) {
    const Measures *measures = &sight->pose->film->measures;
    for (int i = 0; i < measures->signal_count; i++) {
        Vec3 places[MOST_LANDMARKS];
        int count = signal_landmark_count(&measures->signals[i]);
        for (int k = 0; k < count; k++)
            places[k] = on_screen(&measures->signals[i].landmarks[k], sight);
        seed = hash_bytes(seed + 1, places, (size_t)count * sizeof *places);
    }
    return seed;
}

// Whether a point's part is seen, or the point is hidden only by another part on the same joint. A
// fixed point always counts.
static bool landmark_is_seen(const Signal *signal, int index, const Sight *sight) {
    const Landmark *landmark = &signal->landmarks[index];
    if (landmark->piece < 0)
        return landmark->actor < 0;
    if (sight->silhouettes[landmark->piece].pixels)
        return true;
    const Piece *pieces = sight->pose->film->pieces;
    int front =
        sight->fronts
            ? sight->fronts[(signal - sight->pose->film->measures.signals) * MOST_LANDMARKS + index]
            : piece_at(sight, on_screen(landmark, sight));
    return front >= 0 && pieces[front].actor == landmark->actor &&
           pieces[front].part->joint == pieces[landmark->piece].part->joint;
}

// The film's own pixels in one of the sight's, so that a rule means the same at any size.
static double pixel_scale(const Sight *sight) {
    return (double)sight->pose->film->height / sight->height;
}

// A place on the screen in the signal's unit: the film's own pixels, or metres on its plane.
static Vec3 in_unit(const Signal *signal, const Sight *sight, Vec3 screen) {
    if (isnan(screen.x))
        return screen;
    if (signal->plane_axis < 0) {
        double scale = pixel_scale(sight);
        double margin = (sight->pose->film->width - sight->width * scale) / 2;
        return (Vec3){margin + screen.x * scale, screen.y * scale, 0};
    }
    const View *view = &sight->pose->view;
    Vec3 ray = view_ray(view, sight->width, sight->height, screen.x, screen.y);
    double depth = (signal->plane_at - vec_component(view->eye, signal->plane_axis)) /
                   vec_component(ray, signal->plane_axis);
    return depth > 0 && isfinite(depth) ? vec_add(view->eye, vec_scale(ray, depth)) : SIGNAL_UNSEEN;
}

static Vec3 read_group(const Signal *signal, const Sight *sight) {
    assert(signal->pieces && sight->silhouettes);
    Silhouette group = group_silhouette(signal, sight);
    double pixels = (double)group.pixels;
    if (signal->kind == SIGNAL_PIXELS)
        return (Vec3){pixels * pixel_scale(sight) * pixel_scale(sight), 0, 0};
    if (!group.pixels)
        return SIGNAL_UNSEEN;
    if (signal->kind == SIGNAL_TOP)
        return (Vec3){group.top, 0, 0};
    Vec3 centroid = {(double)group.sum_x / pixels + 0.5, (double)group.sum_y / pixels + 0.5, 0};
    return in_unit(signal, sight, centroid);
}

// Degrees anticlockwise from the screen's right; NaN when the two are one point.
static double direction(const Landmark *from, const Landmark *to, const Sight *sight) {
    Vec3 along = vec_sub(on_screen(to, sight), on_screen(from, sight));
    return vec_length(along) > 0 ? exact_atan2_degrees(-along.y, along.x) : NAN;
}

static Vec3 read_whole(const Signal *signal, const Sight *sight) {
    const Landmark *points = signal->landmarks;
    switch (signal->kind) {
    case SIGNAL_POSITION:
        return in_unit(signal, sight, on_screen(points, sight));
    case SIGNAL_DIRECTION:
        return (Vec3){direction(&points[0], &points[1], sight), 0, 0};
    case SIGNAL_ANGLE: {
        double apart = fabs(direction(&points[1], &points[0], sight) -
                            direction(&points[1], &points[2], sight));
        return (Vec3){apart > 180 ? 360 - apart : apart, 0, 0};
    }
    case SIGNAL_PLACE:
        return pose_landmark(sight->pose, points);
    case SIGNAL_CHANNEL: {
        const Pose *pose = sight->pose;
        return (Vec3){actor_keyed(&pose->film->actors[signal->actor], signal->channel, pose->time),
                      0, 0};
    }
    default:
        return read_group(signal, sight);
    }
}

static Vec3 on_axis(const Signal *signal, Vec3 value) {
    return signal->axis < 0 || isnan(value.x) ? value
                                              : (Vec3){vec_component(value, signal->axis), 0, 0};
}

Vec3 signal_read_pose(const Signal *signal, const Sight *sight) {
    return on_axis(signal, read_whole(signal, sight));
}

Vec3 signal_of_screen(const Signal *signal, const Sight *sight, Vec3 screen) {
    return on_axis(signal, in_unit(signal, sight, screen));
}

Vec3 signal_read(const Signal *signal, const Sight *sight) {
    for (int i = 0; signal->kind != SIGNAL_PLACE && i < signal_landmark_count(signal); i++)
        if (!landmark_is_seen(signal, i, sight))
            return SIGNAL_UNSEEN;
    return on_axis(signal, read_whole(signal, sight));
}

static bool any_moves(const bool *pieces, const Pose *from, const Pose *to) {
    for (int i = from->film->set_count; i < from->film->piece_count; i++)
        if (pieces[i] && pose_piece_travel(from, to, i) > 0)
            return true;
    return false;
}

Vec3 action_change(Matte *matte, RenderOptions options, const Signal *signal, const bool *pieces,
                   const Pose *from, const Pose *to) {
    assert(signal->kind != SIGNAL_PIXELS);
    Sight before = {from, .width = options.width, .height = options.height}, after = before;
    after.pose = to;
    if (!signal->pieces) {
        Vec3 change = vec_sub(signal_read_pose(signal, &after), signal_read_pose(signal, &before));
        if (signal->kind == SIGNAL_DIRECTION)
            change.x = degrees_nearest(change.x, 0);
        return change;
    }
    if (!any_moves(pieces, from, to))
        return (Vec3){0, 0, 0};
    if (signal->kind == SIGNAL_TOP)
        return (Vec3){matte_top(matte, pieces, to) - matte_top(matte, pieces, from), 0, 0};
    Vec3 centroids[2];
    if (!matte_centroids(matte, pieces, (const Pose *const[]){from, to}, centroids))
        return SIGNAL_UNSEEN;
    return vec_sub(signal_of_screen(signal, &after, centroids[1]),
                   signal_of_screen(signal, &before, centroids[0]));
}
