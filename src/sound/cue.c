#include "sound/cue.h"

#include "base/hash.h"
#include "base/memory.h"
#include "sound/knock.h"
#include "sound/voice.h"

#include <stdlib.h>

// The share of a sound's power that can move from one channel to the other.
static const double STEREO_WIDTH = 0.6;
// What the plane y = 0 sounds like: a floorboard's half-extents.
static const Vec3 PLAIN_FLOOR = {1, 0.015, 0.07};

static int64_t sample_at(double time) {
    return (int64_t)round(time * SAMPLE_RATE);
}

static void add_cue(CueSheet *sheet, Cue cue) {
    sheet->cues[sheet->count++] = cue;
    if (cue.length > sheet->longest)
        sheet->longest = cue.length;
}

static bool add_lines(CueSheet *sheet, Error *error) {
    for (int i = 0; i < sheet->film->audio.line_count; i++) {
        const Line *line = &sheet->film->audio.lines[i];
        Error cause;
        Speech *speech = voice_prepare(line, &cause);
        if (!speech)
            return error_at(error, line->origin, "%s", cause.message);
        add_cue(sheet, (Cue){sample_at(line->time), voice_length(speech), STEM_VOICE, i});
        speech_destroy(speech);
    }
    return true;
}

// No two cues compare equal, so the order in which they are summed is fixed.
static int compare_cues(const void *first, const void *second) {
    const Cue *a = first, *b = second;
    if (a->first != b->first)
        return a->first < b->first ? -1 : 1;
    return a->stem != b->stem ? (int)a->stem - (int)b->stem : a->source - b->source;
}

CueSheet *cue_sheet_create(const Film *film, Error *error) {
    CueSheet *sheet = memory_alloc(1, sizeof *sheet);
    sheet->film = film;
    sheet->pose = pose_create(film);
    sheet->touchdowns = touchdowns_find(film);
    size_t count = (size_t)film->audio.line_count + (size_t)sheet->touchdowns.count;
    sheet->cues = memory_alloc(count, sizeof(Cue));
    if (!add_lines(sheet, error)) {
        cue_sheet_destroy(sheet);
        return NULL;
    }
    for (int i = 0; i < sheet->touchdowns.count; i++)
        add_cue(sheet,
                (Cue){sample_at(sheet->touchdowns.items[i].time), KNOCK_LENGTH, STEM_FOLEY, i});
    qsort(sheet->cues, count, sizeof(Cue), compare_cues);
    return sheet;
}

void cue_sheet_destroy(CueSheet *sheet) {
    if (!sheet)
        return;
    pose_destroy(sheet->pose);
    free(sheet->touchdowns.items);
    free(sheet->cues);
    free(sheet);
}

// From -1 on the left to 1 on the right: where `point` is across the picture, if it is in it.
static double bearing(const Pose *pose, Vec3 point) {
    Vec3 offset = vec_sub(point, pose->view.eye);
    double across = vec_dot(offset, pose->view.right);
    double half_width = fabs(vec_dot(offset, pose->view.forward)) / pose->view.focal *
                        pose->film->width / pose->film->height;
    return across == 0 ? 0 : across / fmax(half_width, fabs(across));
}

// The two channels' mean power is the clip's, wherever it is placed.
static Sound place(Clip clip, double side) {
    return (Sound){clip, {sqrt(1 - STEREO_WIDTH * side), sqrt(1 + STEREO_WIDTH * side)}};
}

static Sound render_line(CueSheet *sheet, const Cue *cue) {
    const Line *line = &sheet->film->audio.lines[cue->source];
    Error error;
    Speech *speech = voice_prepare(line, &error);
    if (!speech) // it was spoken when the sheet was made, so only memory can be lacking
        memory_exhausted();
    Clip clip = voice_render(speech, line->voice, line->manner,
                             hash_text((uint64_t)cue->first, line->text));
    speech_destroy(speech);
    const Actor *actor = line->speaker < 0 ? NULL : &sheet->film->actors[line->speaker];
    if (!actor || actor->rig->joint_count == 0)
        return place(clip, 0);
    pose_evaluate(sheet->pose, line->time);
    return place(clip, bearing(sheet->pose, sheet->pose->joints[actor->first_joint].origin));
}

static Sound render_knock(CueSheet *sheet, const Cue *cue) {
    const Film *film = sheet->film;
    const Touchdown *touchdown = &sheet->touchdowns.items[cue->source];
    const Piece *foot = &film->pieces[touchdown->piece];
    Strike strike = {
        .foot = vec_scale(foot->part->solid.size, film->actors[touchdown->actor].scale),
        .ground =
            touchdown->ground < 0 ? PLAIN_FLOOR : film->pieces[touchdown->ground].part->solid.size,
        .speed = touchdown->speed,
        .seed = hash_text((uint64_t)cue->first, foot->name)};
    pose_evaluate(sheet->pose, touchdown->time);
    return place(knock_render(&strike), bearing(sheet->pose, touchdown->at));
}

Sound cue_render(CueSheet *sheet, const Cue *cue) {
    return cue->stem == STEM_VOICE ? render_line(sheet, cue) : render_knock(sheet, cue);
}
