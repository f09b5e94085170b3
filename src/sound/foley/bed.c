#include "sound/foley/foley.h"

#include "core/base/hash.h"
#include "core/base/memory.h"
#include "sound/dsp/dsp.h"
#include "sound/dsp/spatial.h"

#include <stdlib.h>
#include <string.h>

enum { CONTROL_POINTS = GRAIN_STEPS + 1, MOST_STRANDS = 5 };

static const double INSTANT = 1e-3;      // s, over which a speed is measured
static const double STILLNESS = 0.02;    // m/s: slower cloth makes no sound
static const double PLACED_SPREAD = 0.3; // of an ambience that comes from one place

// A sound is one or more strands of a model: an insect each, or an axis of a joint. The strands of
// an ambience are spread across the picture, and share its power.
static const struct {
    GrainModel *model;
    int strands;
} MODELS[] = {[EFFECT_RUSTLE] = {grain_rustle, 1},
              [EFFECT_CREAK] = {grain_creak, 3},
              [EFFECT_CRICKETS] = {grain_cricket, MOST_STRANDS},
              [EFFECT_WIND] = {grain_wind, 2},
              [EFFECT_HUM] = {grain_hum, 1}};

// One sound at one moment.
typedef struct {
    double drives[MOST_STRANDS];
    double gain;
    Placing placing;
} EffectSample;

static bool belongs(const Effect *effect, BedKind kind) {
    return kind == BED_AMBIENCE ? effect_is_ambience(effect)
                                : effect->kind == EFFECT_RUSTLE || effect->kind == EFFECT_CREAK;
}

bool bed_is_empty(const Film *film, BedKind kind) {
    for (int i = 0; i < film->effects.count; i++)
        if (belongs(&film->effects.items[i], kind))
            return false;
    return true;
}

int bed_grain_length(const Film *film, BedKind kind) {
    return GRAIN_LENGTH + (kind == BED_FOLEY ? reflection_tail(film->effects.acoustics) : 0);
}

// A corner of a piece, from where its actor stands: cloth that is only carried along is quiet.
static Vec3 carried_corner(const Pose *pose, int piece) {
    const Piece *drawn = &pose->film->pieces[piece];
    const double *channels = pose->channels[drawn->actor];
    return vec_sub(transform_point(&pose->pieces[piece], shape_size(&drawn->part->shape)),
                   (Vec3){channels[AXIS_X], 0, channels[AXIS_Z]});
}

static void sample_cloth(EffectSample *point, const Effect *effect, const Pose *pose,
                         const Pose *later) {
    const Film *film = pose->film;
    Vec3 centre = {0, 0, 0};
    double squares = 0;
    int count = 0;
    for (int piece = film->set_count; piece < film->piece_count; piece++) {
        if (!effect->pieces[piece])
            continue;
        Vec3 move = vec_sub(carried_corner(later, piece), carried_corner(pose, piece));
        squares += vec_dot(move, move);
        centre = vec_add(centre, pose->pieces[piece].origin);
        count++;
    }
    point->drives[0] = fmax(sqrt(squares / count) / INSTANT - STILLNESS, 0);
    point->placing = placing_of(pose, vec_scale(centre, 1.0 / count));
}

static void sample_joint(EffectSample *point, const Effect *effect, const Pose *pose) {
    int joint = pose->film->actors[effect->actor].first_joint + effect->joint;
    point->drives[0] = pose->angles[joint].yaw;
    point->drives[1] = pose->angles[joint].pitch;
    point->drives[2] = pose->angles[joint].roll;
    point->placing = placing_of(pose, pose->joints[joint].origin);
}

static void sample_ambience(EffectSample *point, const Effect *effect, const Pose *pose) {
    if (effect->actor >= 0)
        point->gain *= fmin(fabs(pose->channels[effect->actor][effect->channel]), 1);
    if (effect->placed)
        point->placing.side = placing_of(pose, pose_landmark(pose, &effect->at)).side;
}

static EffectSample sample_effect(const Effect *effect, const Pose *pose, const Pose *later) {
    EffectSample point = {.gain = gain_of_decibels(curve_at(effect->level, pose->time)),
                          .placing = PLACING_CENTRE};
    if (effect->kind == EFFECT_RUSTLE)
        sample_cloth(&point, effect, pose, later);
    else if (effect->kind == EFFECT_CREAK)
        sample_joint(&point, effect, pose);
    else
        sample_ambience(&point, effect, pose);
    return point;
}

// Flags the actors that the bed's effects follow. A `later` pose is only for cloth.
static void find_followed(const Film *film, BedKind kind, bool *followed, bool *cloth) {
    for (const Effect *effect = film->effects.items;
         effect < film->effects.items + film->effects.count; effect++) {
        if (!belongs(effect, kind))
            continue;
        if (effect->kind == EFFECT_RUSTLE)
            for (int piece = film->set_count; piece < film->piece_count; piece++)
                cloth[film->pieces[piece].actor] |= effect->pieces[piece];
        else if (effect->actor >= 0)
            followed[effect->actor] = true;
        if (effect->placed && effect->at.actor >= 0)
            followed[effect->at.actor] = true;
    }
}

// The control points of each of the film's effects. Under the cards the scene stands still.
static EffectSample *follow_motion(const Film *film, BedKind kind, int64_t first) {
    const Effects *effects = &film->effects;
    EffectSample *points = memory_alloc((size_t)effects->count * CONTROL_POINTS, sizeof *points);
    Pose *pose = pose_create(film), *later = pose_create(film);
    bool *followed = memory_alloc((size_t)film->actor_count, sizeof *followed),
         *cloth = memory_alloc((size_t)film->actor_count, sizeof *cloth);
    find_followed(film, kind, followed, cloth);
    double end = film_time(film, film->frame_count);
    for (int step = 0; step < CONTROL_POINTS; step++) {
        double time = (double)(first + (int64_t)step * GRAIN_STEP) / SAMPLE_RATE;
        pose_set_time(pose, clamp(time, 0, end), clamp(time, 0, end));
        // The same camera for both, or a cut would move a joint that has anchors.
        pose_set_time(later, clamp(time + INSTANT, 0, end), pose->time);
        for (int actor = 0; actor < film->actor_count; actor++) {
            pose_place(pose, followed[actor] || cloth[actor] ? actor : -1);
            pose_place(later, cloth[actor] ? actor : -1);
        }
        for (int i = 0; i < effects->count; i++)
            if (belongs(&effects->items[i], kind))
                points[i * CONTROL_POINTS + step] = sample_effect(&effects->items[i], pose, later);
    }
    pose_destroy(pose);
    pose_destroy(later);
    free(followed);
    free(cloth);
    return points;
}

static bool is_driven(const Effect *effect, const Grain *grain) {
    double rest = effect->kind == EFFECT_CREAK ? grain->drive[0] : 0;
    for (int step = 0; step < CONTROL_POINTS; step++)
        if (grain->drive[step] != rest)
            return true;
    return effect_is_ambience(effect);
}

static Placing place_strand(const Effect *effect, int strand, Placing placing) {
    int strands = MODELS[effect->kind].strands;
    if (!effect_is_ambience(effect) || strands == 1)
        return placing;
    double across = 2.0 * strand / (strands - 1) - 1;
    double side = effect->placed ? lerp(placing.side, across, PLACED_SPREAD) : across;
    return (Placing){side, placing.gain / sqrt(strands)};
}

// Gains glide from each control point to the next, so a cut moves a sound without a click.
static void add_strand(Stereo sound, Clip dry, const float *samples, const Effect *effect,
                       int strand, const EffectSample *points) {
    for (int step = 0; step * GRAIN_STEP < GRAIN_LENGTH; step++) {
        const EffectSample *from = &points[step < GRAIN_STEPS ? step : GRAIN_STEPS];
        const EffectSample *to = step < GRAIN_STEPS ? from + 1 : from;
        int first = step * GRAIN_STEP;
        for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
            double start =
                from->gain * placing_gain(place_strand(effect, strand, from->placing), channel);
            double end =
                to->gain * placing_gain(place_strand(effect, strand, to->placing), channel);
            for (int i = 0; i < GRAIN_STEP; i++)
                sound.samples[first + i][channel] +=
                    (float)(samples[first + i] * lerp(start, end, i * (1.0 / GRAIN_STEP)));
        }
        for (int i = 0; i < GRAIN_STEP; i++)
            dry.samples[first + i] +=
                (float)(samples[first + i] * lerp(from->gain, to->gain, i * (1.0 / GRAIN_STEP)));
    }
}

// Returns whether it made any sound.
static bool add_effect(Stereo sound, Clip dry, const Effect *effect, const EffectSample *points,
                       int64_t first) {
    float *samples = memory_alloc(GRAIN_LENGTH, sizeof *samples);
    bool sounded = false;
    for (int strand = 0; strand < MODELS[effect->kind].strands; strand++) {
        Grain grain = {first, hash_text((uint64_t)strand, effect->name), effect->pitch, {0}};
        for (int step = 0; step < CONTROL_POINTS; step++)
            grain.drive[step] = points[step].drives[strand];
        if (!is_driven(effect, &grain))
            continue;
        memset(samples, 0, GRAIN_LENGTH * sizeof *samples);
        MODELS[effect->kind].model(&grain, samples);
        add_strand(sound, dry, samples, effect, strand, points);
        sounded = true;
    }
    free(samples);
    return sounded;
}

Stereo bed_render_grain(const Film *film, BedKind kind, int64_t first) {
    const Effects *effects = &film->effects;
    int length = bed_grain_length(film, kind);
    Stereo sound = {memory_alloc((size_t)length, sizeof *sound.samples), 0};
    Clip dry = {memory_alloc(GRAIN_LENGTH, sizeof(float)), GRAIN_LENGTH};
    EffectSample *points = follow_motion(film, kind, first);
    for (int i = 0; i < effects->count; i++)
        if (belongs(&effects->items[i], kind) &&
            add_effect(sound, dry, &effects->items[i], &points[i * CONTROL_POINTS], first))
            sound.count = length;
    if (sound.count && kind == BED_FOLEY)
        reflection_add(sound, dry, effects->acoustics, 1);
    free(points);
    free(dry.samples);
    return sound;
}
