// The `shots` and the `camera` of a film.
#include "load/sections/sections.h"

#include "core/base/memory.h"

#include <stdlib.h>

static const double NEAREST_TARGET = 1e-6; // m

typedef struct {
    Shot shot;
    Origin origin;
    int order;         // as written, so that sorting has no ties
    bool timed, aimed; // no mistake is in its start, or in its camera
} WrittenShot;

typedef struct {
    Vec3 centre;
    double radius;
} Ball;

static void ball_enclose(Ball *ball, Vec3 centre, double radius) {
    double apart = vec_distance(ball->centre, centre);
    if (ball->radius == 0 || apart + ball->radius <= radius) {
        *ball = (Ball){centre, radius};
    } else if (apart + radius > ball->radius) {
        double grown = (ball->radius + apart + radius) / 2;
        *ball = (Ball){vec_lerp(ball->centre, centre, (grown - ball->radius) / apart), grown};
    }
}

static void enclose_actor(Ball *ball, const Film *film, const Actor *actor) {
    enum { MOMENTS = 9 };
    Transform placed[MOMENTS];
    for (int moment = 0; moment < MOMENTS; moment++) {
        double time = film_time(film, film->frame_count * (double)moment / (MOMENTS - 1));
        Station station = actor_station(actor, time);
        placed[moment] =
            transform_make((Vec3){station.x, actor_keyed(actor, AXIS_Y, time), station.z},
                           (Angles){station.yaw, 0, 0});
    }
    const Rig *rig = actor->rig;
    Vec3 *rests = rig_rest_places(rig);
    for (const Part *part = rig->parts; part < rig->parts + rig->part_count; part++) {
        Vec3 centre = vec_add(part->placement.origin, rests[part->joint]);
        centre = vec_scale(vec_sub(centre, actor->pivot), actor->scale);
        for (int moment = 0; moment < MOMENTS; moment++)
            ball_enclose(ball, transform_point(&placed[moment], centre),
                         vec_length(shape_size(&part->shape)) * actor->scale);
    }
    free(rests);
}

// Roughly where the film's subject is: its actors at rest, wherever they go, or else its set.
static Ball subject_of(const Film *film) {
    Ball ball = {{0, 0, 0}, 0};
    for (int i = 0; i < film->actor_count; i++)
        if (film->actors[i].rig->part_count)
            enclose_actor(&ball, film, &film->actors[i]);
    for (int i = 0; film->piece_count == film->set_count && i < film->set_count; i++) {
        const Part *part = film->pieces[i].part;
        ball_enclose(&ball, part->placement.origin, vec_length(shape_size(&part->shape)));
    }
    // A camera that is left out stands some radii away, and must not be at its target.
    return ball.radius > 0 ? (Ball){ball.centre, fmax(ball.radius, NEAREST_TARGET)}
                           : (Ball){{0, 0, 0}, 1};
}

// Returns what every shot starts from.
static Shot read_film_camera(Reader *reader, const Node *camera) {
    fields_read(reader, camera, &FILM_CAMERA_FIELDS, &reader->film->camera);
    reader->film->camera.shutter /= 360;
    Shot usual = {.name = "shot 1"};
    fields_store((Fields){reader, camera, &LENS_FIELDS, ANY_VARIANT}, &usual);
    return usual;
}

static void read_camera(Reader *reader, const Node *camera, Ball subject, Shot *shot) {
    static const Vec3 USUAL_OFFSET = {1.2, 0.9, 3.2}; // in radii; fits the usual field of view
    shot->at = constant_curve3(reader->arena,
                               vec_add(subject.centre, vec_scale(USUAL_OFFSET, subject.radius)));
    shot->target = constant_curve3(reader->arena, subject.centre);
    fields_read(reader, camera, &SHOT_CAMERA_FIELDS, shot);
    fields_store((Fields){reader, camera, &LENS_FIELDS, ANY_VARIANT}, shot);
}

static WrittenShot read_shot(Reader *reader, const Node *node, int order, Ball subject,
                             const Shot *usual) {
    int errors = reader->report->error_count;
    WrittenShot written = {*usual, node->origin, .order = order};
    Shot *shot = &written.shot;
    fields_read(reader, node, &SHOT_FIELDS, shot);
    shot->name = read_name(reader, node_get(node, "name"),
                           arena_format(reader->arena, "shot %d", order + 1));
    const Node *from = node_get(node, "from");
    double start = read_time_as(reader, from, ROLE_CUT, from ? NAN : 0);
    TimeUse *use = time_log_last(reader->times, from);
    if (use && !isnan(start) && film_frame(reader->film, start) == 0)
        use->role = ROLE_START;
    written.timed = from ? !isnan(start) : errors == reader->report->error_count;
    shot->first_frame = written.timed ? film_frame(reader->film, start) : 0;
    read_camera(reader, node_get(node, "camera"), subject, shot);
    written.aimed = errors == reader->report->error_count;
    return written;
}

static int compare_shots(const void *first, const void *second) {
    const WrittenShot *a = first, *b = second;
    if (a->shot.first_frame != b->shot.first_frame)
        return a->shot.first_frame < b->shot.first_frame ? -1 : 1;
    return a->order - b->order;
}

static void check_aim(Reader *reader, const Shot *shot, Origin origin) {
    bool moves = shot->at.x.count > 1 || shot->target.x.count > 1;
    for (int frame = shot->first_frame; frame < (moves ? shot->end_frame : shot->first_frame + 1);
         frame++) {
        double time = film_time(reader->film, frame);
        if (vec_distance(curve3_at(&shot->at, time), curve3_at(&shot->target, time)) <
            NEAREST_TARGET) {
            report_error(reader->report, origin, "the camera of '%s' is at its own target at %g s",
                         shot->name, time);
            return;
        }
    }
}

static void warn_of_early_keys(Reader *reader, const Shot *shot, Origin origin) {
    const Curve curves[] = {shot->at.x, shot->target.x, shot->fov};
    double start = film_time(reader->film, shot->first_frame);
    for (int i = 0; i < COUNT_OF(curves); i++)
        if (curves[i].count > 1 && curves[i].keys[curves[i].count - 1].time <= start)
            report_warning(reader->report, origin,
                           "the camera of '%s' ends a move before the shot starts, at %g s; its "
                           "keys count from the film's start, so add that much to their times",
                           shot->name, start);
}

// Whether the shot at `index` of the sorted ones shows any frame.
static bool is_shown(Reader *reader, const WrittenShot *written, int index) {
    const Shot *shot = &written[index].shot;
    Origin origin = written[index].origin;
    if (!written[index].timed || (index && !written[index - 1].timed))
        return false;
    if (index == 0)
        return shot->first_frame == 0 ||
               unread_may_define(&reader->unread, reader->arena, "shots") ||
               report_error(reader->report, origin, "the first shot must be from 0");
    if (shot->first_frame == written[index - 1].shot.first_frame)
        return report_error(reader->report, origin,
                            "'%s' and '%s' both start on frame %d; give each shot its own `from`",
                            written[index - 1].shot.name, shot->name, shot->first_frame);
    if (shot->first_frame < reader->film->frame_count)
        return true;
    if (reader->film->frame_count)
        report_warning(reader->report, origin,
                       "'%s' starts beyond the last frame, so it is never shown; move its `from` "
                       "earlier, or lengthen `duration`",
                       shot->name);
    return false;
}

void load_shots(Reader *reader, const Node *list, const Node *camera) {
    Film *film = reader->film;
    int count = read_list(reader, list);
    if (count && !reader_spend(reader, QUOTA_SHOTS, count, list->key_origin))
        return;
    Ball subject = subject_of(film);
    Shot usual = read_film_camera(reader, camera);
    WrittenShot *written = ARENA_NEW(reader->arena, WrittenShot, count + 1);
    for (int i = 0; i < count; i++)
        written[i] = read_shot(reader, list->items[i], i, subject, &usual);
    if (!count) {
        written[count++] = (WrittenShot){usual, .timed = true, .aimed = true};
        read_camera(reader, NULL, subject, &written[0].shot);
    }
    qsort(written, (size_t)count, sizeof *written, compare_shots);
    Shot *shots = ARENA_NEW(reader->arena, Shot, count);
    for (int i = 0; i < count; i++) {
        if (!is_shown(reader, written, i))
            continue;
        Shot *shot = &shots[film->shot_count++];
        *shot = written[i].shot;
        bool is_cut = i + 1 < count && written[i + 1].shot.first_frame < film->frame_count;
        shot->end_frame = is_cut ? written[i + 1].shot.first_frame : film->frame_count;
        if (written[i].aimed)
            check_aim(reader, shot, written[i].origin);
        warn_of_early_keys(reader, shot, written[i].origin);
    }
    film->shots = shots;
}
