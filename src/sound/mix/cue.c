#include "sound/mix/cue.h"

#include "core/base/hash.h"
#include "core/base/memory.h"
#include "sound/dsp/placing.h"
#include "sound/dsp/reflection.h"
#include "sound/foley/bed.h"
#include "sound/foley/knock.h"
#include "sound/voice/voice.h"

#include <stdlib.h>

// What the plane y = 0 sounds like: a floorboard's half-extents.
static const Vec3 PLAIN_FLOOR = {1, 0.015, 0.07};

static int64_t sample_at(double time) {
    return (int64_t)round(time * SAMPLE_RATE);
}

static void add_cue(CueSheet *sheet, Cue cue) {
    sheet->cues = memory_grow(sheet->cues, &sheet->capacity, sheet->count + 1, sizeof cue);
    sheet->cues[sheet->count++] = cue;
    if (cue.length > sheet->longest)
        sheet->longest = cue.length;
}

static void add_event(CueSheet *sheet, double time, int length, CueKind kind, int source) {
    const Film *film = sheet->film;
    if (time < film_time(film, film->frame_count))
        add_cue(sheet, (Cue){sample_at(time), length + reflection_tail(film->effects.acoustics),
                             kind, source});
}

// Grains start at multiples of their span, whatever the cards' lengths.
static void add_grains(CueSheet *sheet, CueKind kind, int64_t first, int64_t end) {
    BedKind bed = kind == CUE_FOLEY_GRAIN ? BED_FOLEY : BED_AMBIENCE;
    if (bed_is_empty(sheet->film, bed))
        return;
    for (int64_t at = (first / GRAIN_SPAN - (first < 0)) * GRAIN_SPAN; at < end; at += GRAIN_SPAN)
        add_cue(sheet, (Cue){at, bed_grain_length(sheet->film, bed), kind, 0});
}

static bool add_lines(CueSheet *sheet, Error *error) {
    for (int i = 0; i < sheet->film->audio.line_count; i++) {
        const Line *line = &sheet->film->audio.lines[i];
        int length = 0;
        if (!voice_line_length(line, &length, error))
            return false;
        add_event(sheet, line->time, length, CUE_LINE, i);
    }
    return true;
}

// No two cues compare equal, so the order in which they are summed is fixed.
static int compare_cues(const void *first, const void *second) {
    const Cue *a = first, *b = second;
    if (a->first != b->first)
        return a->first < b->first ? -1 : 1;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : a->source - b->source;
}

CueSheet *cue_sheet_create(const Film *film, Error *error) {
    CueSheet *sheet = memory_alloc(1, sizeof *sheet);
    sheet->film = film;
    sheet->pose = pose_create(film);
    sheet->touchdowns = touchdowns_find(film);
    sheet->first = soundtrack_sample(film, -film->cards[CARD_TITLE].frame_count);
    sheet->end = soundtrack_sample(film, film->frame_count + film->cards[CARD_END].frame_count);
    if (!add_lines(sheet, error)) {
        cue_sheet_destroy(sheet);
        return NULL;
    }
    for (int i = 0; i < sheet->touchdowns.count; i++)
        add_event(sheet, sheet->touchdowns.items[i].time, KNOCK_LENGTH, CUE_KNOCK, i);
    add_grains(sheet, CUE_FOLEY_GRAIN, 0, soundtrack_sample(film, film->frame_count));
    add_grains(sheet, CUE_AMBIENCE_GRAIN, sheet->first, sheet->end);
    if (sheet->count)
        qsort(sheet->cues, sheet->count, sizeof(Cue), compare_cues);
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

Stems cue_stem(const Cue *cue) {
    return cue->kind == CUE_LINE             ? STEM_VOICE
           : cue->kind == CUE_AMBIENCE_GRAIN ? STEM_AMBIENCE
                                             : STEM_FOLEY;
}

// Releases the clip. The reflection is as strong wherever the source is, so a far one has more of
// it.
static Stereo place(const Film *film, Clip clip, Placing placing, double gain) {
    int count = clip.count + reflection_tail(film->effects.acoustics);
    Stereo sound = {memory_alloc((size_t)count, sizeof *sound.samples), count};
    for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
        double direct = gain * placing_gain(placing, channel);
        for (int i = 0; i < clip.count; i++)
            sound.samples[i][channel] = (float)(clip.samples[i] * direct);
    }
    reflection_add(sound, clip, film->effects.acoustics, gain);
    free(clip.samples);
    return sound;
}

static Stereo render_line(CueSheet *sheet, const Cue *cue) {
    const Line *line = &sheet->film->audio.lines[cue->source];
    Error error;
    Speech *speech = speech_create(line, &error);
    if (!speech) // it was spoken when the sheet was made, so only memory can be lacking
        memory_exhausted();
    Clip clip = voice_render(speech, line->voice, line->manner,
                             hash_text((uint64_t)cue->first, line->text));
    speech_destroy(speech);
    const Actor *actor = line->speaker < 0 ? NULL : &sheet->film->actors[line->speaker];
    Placing placing = PLACING_CENTRE;
    if (actor && actor->rig->joint_count) {
        pose_evaluate(sheet->pose, line->time);
        placing = placing_of(sheet->pose, sheet->pose->joints[actor->first_joint].origin);
    }
    // A line keeps the level of its manner at any distance.
    return place(sheet->film, clip, placing, 1 / placing.gain);
}

static MaterialKind material_of(const Film *film, int piece) {
    return piece < 0 ? MATERIAL_WOOD
                     : film->look.materials[film->pieces[piece].part->material].kind;
}

static Vec3 size_of(const Film *film, int piece) {
    return piece < 0 ? PLAIN_FLOOR
                     : vec_scale(shape_size(&film->pieces[piece].part->shape),
                                 film_piece_scale(film, piece));
}

static Stereo render_knock(CueSheet *sheet, const Cue *cue) {
    const Film *film = sheet->film;
    const Touchdown *touchdown = &sheet->touchdowns.items[cue->source];
    Strike strike = {.foot = size_of(film, touchdown->piece),
                     .ground = size_of(film, touchdown->ground),
                     .speed = touchdown->speed,
                     .seed = hash_text((uint64_t)cue->first, film->pieces[touchdown->piece].name),
                     .foot_kind = material_of(film, touchdown->piece),
                     .ground_kind = material_of(film, touchdown->ground)};
    pose_evaluate(sheet->pose, touchdown->time);
    return place(film, knock_render(&strike), placing_of(sheet->pose, touchdown->at), 1);
}

Stereo cue_render(CueSheet *sheet, const Cue *cue) {
    switch (cue->kind) {
    case CUE_LINE:
        return render_line(sheet, cue);
    case CUE_KNOCK:
        return render_knock(sheet, cue);
    case CUE_FOLEY_GRAIN:
        return bed_render_grain(sheet->film, BED_FOLEY, cue->first);
    default:
        return bed_render_grain(sheet->film, BED_AMBIENCE, cue->first);
    }
}
