#include "sound/mix/soundtrack.h"

#include "core/base/memory.h"
#include "film/pose/pose.h"
#include "sound/dsp/spatial.h"
#include "sound/foley/foley.h"
#include "sound/voice/voice.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// The sounds of a film: when each one happens and, on demand, what it is.

typedef enum { CUE_LINE, CUE_KNOCK, CUE_FOLEY_GRAIN, CUE_AMBIENCE_GRAIN } CueKind;

typedef struct {
    int64_t first; // sample
    int length;    // the most samples that it can take
    CueKind kind;
    int source; // a line or a touchdown
} Cue;

typedef struct {
    const Film *film;
    Touchdowns touchdowns;
    Pose *pose;
    Cue *cues; // in order of time
    size_t count, capacity;
    int64_t first, end; // the film's samples, with its cards
    int longest;        // of their lengths
} CueSheet;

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

// Fills a zeroed sheet. False when a line cannot be spoken.
static bool list_cues(CueSheet *sheet, const Film *film, Error *error) {
    sheet->film = film;
    sheet->pose = pose_create(film);
    sheet->touchdowns = touchdowns_find(film);
    sheet->first = soundtrack_sample(film, -film->cards[CARD_TITLE].frame_count);
    sheet->end = soundtrack_sample(film, film->frame_count + film->cards[CARD_END].frame_count);
    if (!add_lines(sheet, error))
        return false;
    for (int i = 0; i < sheet->touchdowns.count; i++)
        add_event(sheet, sheet->touchdowns.items[i].time, KNOCK_LENGTH, CUE_KNOCK, i);
    add_grains(sheet, CUE_FOLEY_GRAIN, 0, soundtrack_sample(film, film->frame_count));
    add_grains(sheet, CUE_AMBIENCE_GRAIN, sheet->first, sheet->end);
    if (sheet->count)
        qsort(sheet->cues, sheet->count, sizeof(Cue), compare_cues);
    return true;
}

static Stems cue_stem(const Cue *cue) {
    return cue->kind == CUE_LINE             ? STEM_VOICE
           : cue->kind == CUE_AMBIENCE_GRAIN ? STEM_AMBIENCE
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

// The same every time. The caller releases the samples.
static Stereo cue_render(CueSheet *sheet, const Cue *cue) {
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

// Mixing the cues.

enum { BLOCK = 1024 }; // samples mixed at a time

// The mix is untouched up to the knee, which one line alone never passes. The ceiling is -1 dBFS.
static const double KNEE = 0.79, CEILING = 0.89;

typedef struct {
    const Cue *cue;
    Stereo sound;
} Playing;

struct Soundtrack {
    CueSheet sheet;
    Playing *playing; // the sounds of the block last mixed
    size_t playing_count, capacity;
    FILE *spool;     // the whole mix from sample 0, or NULL
    int64_t spooled; // samples on it
};

Soundtrack *soundtrack_create(const Film *film, Error *error) {
    Soundtrack *soundtrack = memory_alloc(1, sizeof *soundtrack);
    if (list_cues(&soundtrack->sheet, film, error))
        return soundtrack;
    soundtrack_destroy(soundtrack);
    return NULL;
}

void soundtrack_destroy(Soundtrack *soundtrack) {
    if (!soundtrack)
        return;
    for (size_t i = 0; i < soundtrack->playing_count; i++)
        free(soundtrack->playing[i].sound.samples);
    free(soundtrack->playing);
    if (soundtrack->spool)
        fclose(soundtrack->spool);
    pose_destroy(soundtrack->sheet.pose);
    free(soundtrack->sheet.touchdowns.items);
    free(soundtrack->sheet.cues);
    free(soundtrack);
}

Touchdowns soundtrack_touchdowns(const Soundtrack *soundtrack) {
    return soundtrack->sheet.touchdowns;
}

int64_t soundtrack_sample(const Film *film, int frame) {
    // Whole seconds are taken out first, so that no product passes 2^63.
    int64_t ticks = frame * film->rate.seconds, per_second = film->rate.frames;
    int64_t seconds = ticks / per_second - (ticks % per_second < 0);
    int64_t rest = ticks - seconds * per_second;
    return seconds * SAMPLE_RATE + (rest * 2 * SAMPLE_RATE + per_second) / (2 * per_second);
}

static bool overlaps(const Cue *cue, int64_t first, int count) {
    return cue->first < first + count && cue->first + cue->length > first;
}

static void release_silent(Soundtrack *soundtrack, int64_t first, int count) {
    size_t kept = 0;
    for (size_t i = 0; i < soundtrack->playing_count; i++) {
        if (overlaps(soundtrack->playing[i].cue, first, count))
            soundtrack->playing[kept++] = soundtrack->playing[i];
        else
            free(soundtrack->playing[i].sound.samples);
    }
    soundtrack->playing_count = kept;
}

static Stereo sound_of(Soundtrack *soundtrack, const Cue *cue) {
    for (size_t i = 0; i < soundtrack->playing_count; i++)
        if (soundtrack->playing[i].cue == cue)
            return soundtrack->playing[i].sound;
    soundtrack->playing = memory_grow(soundtrack->playing, &soundtrack->capacity,
                                      soundtrack->playing_count + 1, sizeof(Playing));
    Stereo sound = cue_render(&soundtrack->sheet, cue);
    soundtrack->playing[soundtrack->playing_count++] = (Playing){cue, sound};
    return sound;
}

// The index of the first cue that starts at `sample` or later.
static int first_cue_from(const CueSheet *sheet, int64_t sample) {
    int low = 0, high = (int)sheet->count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (sheet->cues[middle].first < sample)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// `offset` is the sample of the sound that falls on the first of the block.
static void add_sound(double (*mix)[CHANNEL_COUNT], int count, Stereo sound, int offset) {
    for (int i = offset < 0 ? -offset : 0; i < count && offset + i < sound.count; i++)
        for (int channel = 0; channel < CHANNEL_COUNT; channel++)
            mix[i][channel] += sound.samples[offset + i][channel];
}

// From 0 at an end of the film to 1 at the far side of the card there, which is `length` long. So
// the scene sounds the same with any cards or none.
static double fade(int64_t distance, int64_t length) {
    return distance >= length ? 1
           : distance < 0     ? 0
                              : smoothstep((double)distance / (double)length);
}

// It has no memory, so that a sample does not depend on where the reading began.
static double soft_clip(double sample) {
    double excess = fabs(sample) - KNEE, room = CEILING - KNEE;
    return excess <= 0 ? sample : copysign(KNEE + room * excess / (room + excess), sample);
}

// Only the ambience is already sounding when the film starts, so only it fades in.
static void read_block(Soundtrack *soundtrack, Stems stems, int64_t first, int count,
                       float *samples) {
    const CueSheet *sheet = &soundtrack->sheet;
    double events[BLOCK][CHANNEL_COUNT] = {0}, ambience[BLOCK][CHANNEL_COUNT] = {0};
    release_silent(soundtrack, first, count);
    int end = first_cue_from(sheet, first + count);
    for (int i = first_cue_from(sheet, first - sheet->longest); i < end; i++) {
        const Cue *cue = &sheet->cues[i];
        if ((cue_stem(cue) & stems) && overlaps(cue, first, count))
            add_sound(cue_stem(cue) == STEM_AMBIENCE ? ambience : events, count,
                      sound_of(soundtrack, cue), (int)(first - cue->first));
    }
    int64_t end_card = sheet->end - soundtrack_sample(sheet->film, sheet->film->frame_count);
    for (int i = 0; i < count; i++) {
        double in = fade(first + i - sheet->first, -sheet->first);
        double out = fade(sheet->end - 1 - first - i, end_card);
        for (int channel = 0; channel < CHANNEL_COUNT; channel++)
            *samples++ = (float)soft_clip((events[i][channel] + in * ambience[i][channel]) * out);
    }
}

void soundtrack_keep_mix(Soundtrack *soundtrack) {
    if (!soundtrack->spool)
        soundtrack->spool = tmpfile();
}

// As read_block(), for the whole mix. The spool only saves time, so its failures are no error.
static void read_through_spool(Soundtrack *soundtrack, int64_t first, int count, float *samples) {
    enum { SAMPLE_BYTES = CHANNEL_COUNT * sizeof(float) };
    int spool = fileno(soundtrack->spool);
    ssize_t size = (ssize_t)count * SAMPLE_BYTES;
    if (first >= 0 && first + count <= soundtrack->spooled &&
        pread(spool, samples, (size_t)size, first * SAMPLE_BYTES) == size)
        return;
    read_block(soundtrack, STEM_ALL, first, count, samples);
    if (first == soundtrack->spooled &&
        pwrite(spool, samples, (size_t)size, first * SAMPLE_BYTES) == size)
        soundtrack->spooled += count;
}

void soundtrack_read(Soundtrack *soundtrack, Stems stems, int64_t first, int count,
                     float *samples) {
    for (int64_t done = 0; done < count; done += BLOCK) {
        int length = count - done < BLOCK ? (int)(count - done) : BLOCK;
        float *block = samples + done * CHANNEL_COUNT;
        if (soundtrack->spool && stems == STEM_ALL)
            read_through_spool(soundtrack, first + done, length, block);
        else
            read_block(soundtrack, stems, first + done, length, block);
    }
}

float *sound_say(const char *text, size_t *count, Error *error) {
    Line line = {.text = text, .voice = VOICE_DEFAULT, .manner = MANNER_NEUTRAL};
    Speech *speech = speech_create(&line, error);
    if (!speech)
        return NULL;
    Clip clip = voice_render(speech, line.voice, line.manner, hash_text(0, text));
    speech_destroy(speech);
    *count = (size_t)clip.count;
    return clip.samples;
}
