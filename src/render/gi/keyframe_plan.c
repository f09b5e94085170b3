#include "render/gi/gi.h"

#include "core/base/memory.h"
#include "render/context/look_digest.h"

#include <stdlib.h>

// Each of these is one unit of change, which calls for a new keyframe.
static const double MOVE = 0.3; // metres, by a piece's corner or a lamp
static const double TURN = 0.2; // radians, of a beam or a cone
static const double FADE = 0.4; // of the sky's light
// Units between keyframes, at most, unless they would then be closer than FEWEST_FRAMES on average.
static const double STEP = 1.2;
enum { FEWEST_FRAMES = 12, SHORTEST_STRETCH = 48 };

// Metres across, from which no ellipsoid can stand for something flat, or for something hollow.
static const double BROAD = 0.6, ROOMY = 1.5;

static bool is_like_a_wall(const Film *film, int piece) {
    const Shape *shape = &film->pieces[piece].part->shape;
    Transform scaled = transform_scaled(TRANSFORM_IDENTITY, film_piece_scale(film, piece));
    int count = shape_block_count(shape);
    for (int k = 0; k < count; k++) {
        Vec3 size = vec_sorted(shape_block(shape, k, &scaled).proxy.box);
        if (2 * size.y >= BROAD && size.y > 3 * size.x)
            return true;
    }
    return count > 1 && 2 * vec_sorted(shape_size(shape)).y * scaled.x.x >= ROOMY;
}

static void sort_pieces(KeyframePlan *plan, const RenderContext *context) {
    const Film *film = context->film;
    plan->scenery = memory_alloc((size_t)film->piece_count, sizeof *plan->scenery);
    plan->puppets = memory_alloc((size_t)film->piece_count, sizeof *plan->puppets);
    int *places = memory_alloc((size_t)film->actor_count, sizeof *places); // among the puppets
    for (int i = 0; i < film->set_count; i++)
        plan->scenery[i] = true;
    for (int k = 0; k < film->actor_count; k++) {
        int first = film->actors[k].first_piece, end = first + film->actors[k].rig->part_count;
        bool scenery = false;
        for (int i = first; i < end; i++)
            scenery = scenery || is_like_a_wall(film, i);
        for (int i = first; i < end; i++)
            plan->scenery[i] = scenery;
        plan->has_actors = plan->has_actors || scenery;
        places[k] = plan->puppet_count;
        plan->puppet_count += scenery ? 0 : end - first;
    }
    for (int k = 0; k < film->piece_count; k++) {
        int piece = context->drawing_order[k];
        if (!plan->scenery[piece])
            plan->puppets[places[film->pieces[piece].actor]++] = piece;
    }
    free(places);
}

static double lamp_change(const Light *light, double before, double now) {
    Lamp from = lamp_at(light, before), to = lamp_at(light, now);
    double moved = light->kind == LIGHT_SUN ? 0 : vec_distance(from.at, to.at);
    double turned = light->kind == LIGHT_LAMP ? 0 : vec_distance(from.beam, to.beam);
    return fmax(moved / MOVE, (turned + fabs(to.cone - from.cone) * RADIANS_PER_DEGREE / 2) / TURN);
}

static double dome_change(const SkyDome *from, const SkyDome *to) {
    double change = 0, total = 0.2;
    for (int face = 0; face < FACE_COUNT; face++)
        for (int channel = 0; channel < 3; channel++) {
            change += fabsf(to->ambient[face][channel] - from->ambient[face][channel]);
            total += fmaxf(to->ambient[face][channel], from->ambient[face][channel]);
        }
    return change / total / FADE;
}

static void add_actors_change(const Film *film, const bool *scenery, double *changes) {
    Pose *poses[2] = {pose_create(film), pose_create(film)};
    for (int frame = 0; frame < film->frame_count; frame++) {
        Pose *now = poses[frame % 2], *before = poses[1 - frame % 2];
        double time = film_time(film, frame);
        pose_set_time(now, time, time);
        pose_place_owners(now, scenery);
        for (int i = film->set_count; frame > 0 && i < film->piece_count; i++)
            if (scenery[i])
                changes[frame] =
                    fmax(changes[frame], before->hidden[i] != now->hidden[i]
                                             ? 2 * STEP
                                             : pose_piece_travel(before, now, i) / MOVE);
    }
    pose_destroy(poses[0]);
    pose_destroy(poses[1]);
}

static Fingerprint sky_at(const Film *film, double time) {
    Digest digest = {0};
    digest_skylight(&digest, &film->look.sky, time);
    return digest_finish(&digest);
}

static void add_lights_change(const Film *film, double *changes) {
    Fingerprint sky_before = sky_at(film, 0);
    SkyDome before = dome_make(&film->look.sky, 0);
    for (int frame = 1; frame < film->frame_count; frame++) {
        double time = film_time(film, frame);
        Fingerprint sky = sky_at(film, time);
        if (!fingerprint_equal(sky, sky_before)) {
            SkyDome dome = dome_make(&film->look.sky, time);
            changes[frame] = fmax(changes[frame], dome_change(&before, &dome));
            before = dome;
            sky_before = sky;
        }
        for (int k = 0; k < film->look.light_count; k++)
            changes[frame] = fmax(changes[frame], lamp_change(&film->look.lights[k],
                                                              film_time(film, frame - 1), time));
    }
}

// In the frames after `first`, up to `last`.
static double change_over(const double *changes, int first, int last) {
    double sum = 0;
    for (int frame = first + 1; frame <= last; frame++)
        sum += changes[frame];
    return sum;
}

// Cuts the change into equal steps, and ends with the frame in which it stops.
static void place_in_stretch(KeyframePlan *plan, const double *changes, int first, int last,
                             double step) {
    double total = change_over(changes, first, last), steps = ceil(total / step), done = 0;
    for (int frame = first + 1; frame <= last && done < total; frame++) {
        double before = floor(done / total * steps);
        done += changes[frame];
        if (floor(done / total * steps) > before)
            plan->frames[plan->count++] = frame;
    }
}

// A stretch is as long as it can be and still change by only a step. Its length is the shortest
// times a power of two, and it starts at a multiple of that, so what lies before does not move it.
static void place_keyframes(KeyframePlan *plan, const double *changes, int last, double step) {
    plan->count = 1;
    for (int first = 0, length; first < last; first += length) {
        length = SHORTEST_STRETCH;
        while (first % (2 * length) == 0 && first + length < last &&
               change_over(changes, first, (int)fmin(first + 2 * length, last)) <= step)
            length *= 2;
        place_in_stretch(plan, changes, first, (int)fmin(first + length, last), step);
    }
}

static void find_shares(KeyframePlan *plan, const double *changes, int frame_count) {
    for (int k = 0; k < plan->count; k++) {
        bool last = k + 1 == plan->count;
        int first = plan->frames[k], end = last ? frame_count : plan->frames[k + 1];
        double total = last ? 1 : change_over(changes, first, end), done = 0;
        for (int frame = first; frame < end; frame++) {
            done += frame > first && !last ? changes[frame] : 0;
            plan->between[frame] = (KeyframeBlend){k, done / total};
        }
    }
}

KeyframePlan *keyframe_plan_create(const RenderContext *context) {
    const Film *film = film_as_cut(context->film);
    size_t frames = (size_t)film->frame_count;
    KeyframePlan *plan = memory_alloc(1, sizeof *plan);
    sort_pieces(plan, context);
    plan->frames = memory_alloc(frames, sizeof *plan->frames);
    plan->between = memory_alloc(frames, sizeof *plan->between);
    double *changes = memory_alloc(frames, sizeof *changes);
    if (plan->has_actors)
        add_actors_change(film, plan->scenery, changes);
    add_lights_change(film, changes);
    double step = STEP, total = change_over(changes, 0, film->frame_count - 1);
    while (step < total * FEWEST_FRAMES / film->frame_count)
        step *= 1.5; // in leaps, so that few edits change it
    place_keyframes(plan, changes, film->frame_count - 1, step);
    find_shares(plan, changes, film->frame_count);
    free(changes);
    return plan;
}

void keyframe_plan_destroy(KeyframePlan *plan) {
    free(plan->scenery);
    free(plan->puppets);
    free(plan->between);
    free(plan->frames);
    free(plan);
}
