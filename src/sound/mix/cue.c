#include "core/base/memory.h"
#include "film/pose/pose.h"
#include "sound/dsp/spatial.h"
#include "sound/foley/foley.h"
#include "sound/mix/internal.h"
#include "sound/voice/voice.h"

#include <stdlib.h>

// What the plane y = 0 sounds like: a floorboard's half-extents.
static const Vec3 PLAIN_FLOOR = {1, 0.015, 0.07};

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
static int64_t first_grain(int64_t sample) {
    return (sample / GRAIN_SPAN - (sample < 0)) * GRAIN_SPAN;
}

static void add_grains(CueSheet *sheet, CueKind kind, int64_t first, int64_t end) {
    BedKind bed = kind == CUE_FOLEY_GRAIN ? BED_FOLEY : BED_AMBIENCE;
    if (bed_is_empty(sheet->film, bed))
        return;
    for (int64_t at = first_grain(first); at < end; at += GRAIN_SPAN)
        add_cue(sheet, (Cue){at, bed_grain_length(sheet->film, bed), kind, 0});
}

static void add_file_grains(CueSheet *sheet) {
    if (!(soundtrack_stems(sheet->film) & STEM_FILES))
        return;
    for (int64_t at = first_grain(sheet->first); at < sheet->end; at += GRAIN_SPAN) {
        int length = deck_grain_length(sheet->deck, at);
        if (length)
            add_cue(sheet, (Cue){at, length, CUE_FILES_GRAIN, 0});
    }
}

static void add_calls(CueSheet *sheet) {
    const Effects *effects = &sheet->film->effects;
    for (int i = 0; i < effects->count; i++)
        for (int k = 0; k < effects->items[i].time_count; k++)
            add_event(sheet, effects->items[i].times[k], animal_length(&effects->items[i]),
                      CUE_CALL, i);
}

static bool add_lines(CueSheet *sheet, Error *error) {
    for (int i = 0; i < sheet->film->audio.line_count; i++) {
        const Line *line = &sheet->film->audio.lines[i];
        int length = 0;
        if (!voice_line_length(line, &length, error))
            return false;
        if (line->recording.span.file)
            length = (int)span_length(&line->recording.span);
        add_event(sheet, line->time, length, CUE_LINE, i);
        deck_duck(sheet->deck, line->time, line->time + (double)length / SAMPLE_RATE);
    }
    return true;
}

// Cues that compare equal sound the same, so the order in which they are summed is fixed.
static int compare_cues(const void *first, const void *second) {
    const Cue *a = first, *b = second;
    if (a->first != b->first)
        return a->first < b->first ? -1 : 1;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : a->source - b->source;
}

bool cues_list(CueSheet *sheet, const Film *film, Error *error) {
    sheet->film = film;
    sheet->pose = pose_create(film);
    sheet->touchdowns = touchdowns_find(film);
    sheet->first = soundtrack_sample(film, -film->cards[CARD_TITLE].frame_count);
    sheet->end = soundtrack_sample(film, film->frame_count + film->cards[CARD_END].frame_count);
    sheet->deck = deck_create(film);
    if (!add_lines(sheet, error))
        return false;
    add_calls(sheet);
    add_file_grains(sheet);
    for (int i = 0; i < sheet->touchdowns.count; i++)
        add_event(sheet, sheet->touchdowns.items[i].time, KNOCK_LENGTH, CUE_KNOCK, i);
    add_grains(sheet, CUE_FOLEY_GRAIN, 0, soundtrack_sample(film, film->frame_count));
    add_grains(sheet, CUE_AMBIENCE_GRAIN, sheet->first, sheet->end);
    if (sheet->count)
        qsort(sheet->cues, sheet->count, sizeof(Cue), compare_cues);
    return true;
}

void cues_release(CueSheet *sheet) {
    deck_destroy(sheet->deck);
    player_destroy(sheet->recordings);
    pose_destroy(sheet->pose);
    free(sheet->touchdowns.items);
    free(sheet->cues);
}

Stems cue_stem(const Cue *cue) {
    return cue->kind == CUE_LINE             ? STEM_VOICE
           : cue->kind == CUE_AMBIENCE_GRAIN ? STEM_AMBIENCE
           : cue->kind == CUE_FILES_GRAIN    ? STEM_FILES
                                             : STEM_FOLEY;
}

// Releases the clip. Reverb is as strong wherever the source is, so a far one has more of it.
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

static Clip speak(const Line *line, const Cue *cue) {
    Error error;
    Speech *speech = speech_create(line, &error);
    if (!speech) // it was spoken when the sheet was made, so only memory can be lacking
        memory_exhausted();
    Clip clip = voice_render(speech, line->voice, line->manner,
                             hash_text((uint64_t)cue->first, line->text));
    speech_destroy(speech);
    return clip;
}

// In mono. It is cut from its room's noise, so it fades in briefly, and out after its last word.
static Clip play_recording(CueSheet *sheet, const Recording *recording) {
    int count = (int)span_length(&recording->span);
    int spoken = (int)sample_at(recording->spoken.items[recording->spoken.count - 1].end);
    int fade_in = SAMPLE_RATE / 1000,
        fade_out = count - spoken > fade_in ? count - spoken : fade_in;
    Clip clip = {memory_alloc((size_t)count, sizeof(float)), count};
    float(*block)[CHANNEL_COUNT] = memory_alloc(GRAIN_SPAN, sizeof *block);
    double gain = gain_of_decibels(recording->level);
    sheet->recordings = player_load(sheet->recordings, &recording->span, false);
    for (int i = 0; i < count; i++) {
        if (i % GRAIN_SPAN == 0)
            player_read(sheet->recordings,
                        (SampleRange){i, count - i < GRAIN_SPAN ? count - i : GRAIN_SPAN}, block);
        const float *both = block[i % GRAIN_SPAN];
        clip.samples[i] =
            (float)(((double)both[0] + both[1]) / 2 * gain * smoothstep((i + 1.0) / fade_in) *
                    smoothstep((double)(count - i) / fade_out));
    }
    free(block);
    return clip;
}

static Stereo render_line(CueSheet *sheet, const Cue *cue) {
    const Line *line = &sheet->film->audio.lines[cue->source];
    Clip clip =
        line->recording.span.file ? play_recording(sheet, &line->recording) : speak(line, cue);
    const Actor *actor = line->speaker < 0 ? NULL : &sheet->film->actors[line->speaker];
    Placing placing = PLACING_CENTRE;
    if (actor && actor->rig->joint_count) {
        pose_evaluate_only(sheet->pose, line->speaker, line->time);
        placing = placing_of(sheet->pose, sheet->pose->joints[actor->first_joint].origin);
    }
    // A line keeps the level of its manner at any distance.
    return place(sheet->film, clip, placing, 1 / placing.gain);
}

static Stereo render_call(CueSheet *sheet, const Cue *cue) {
    const Effect *call = &sheet->film->effects.items[cue->source];
    double time = (double)cue->first / SAMPLE_RATE;
    Placing placing = PLACING_CENTRE;
    if (call->placed) {
        pose_evaluate_only(sheet->pose, call->at.actor, time);
        placing = placing_of(sheet->pose, pose_landmark(sheet->pose, &call->at));
    }
    Clip clip = animal_render(call, time, hash_text((uint64_t)cue->first, call->name));
    return place(sheet->film, clip, placing, 1);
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
    pose_set_time(sheet->pose, touchdown->time, touchdown->time);
    return place(film, knock_render(&strike), placing_of(sheet->pose, touchdown->at), 1);
}

Stereo cue_render(CueSheet *sheet, const Cue *cue) {
    switch (cue->kind) {
    case CUE_LINE:
        return render_line(sheet, cue);
    case CUE_KNOCK:
        return render_knock(sheet, cue);
    case CUE_CALL:
        return render_call(sheet, cue);
    case CUE_FILES_GRAIN:
        return deck_render_grain(sheet->deck, cue->first);
    case CUE_FOLEY_GRAIN:
        return bed_render_grain(sheet->film, BED_FOLEY, cue->first);
    default:
        return bed_render_grain(sheet->film, BED_AMBIENCE, cue->first);
    }
}
