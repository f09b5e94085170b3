#include "core/base/memory.h"
#include "sound/dsp/spatial.h"
#include "sound/mix/internal.h"

#include <stdlib.h>

// Seconds. The dip is complete when a line starts, and it lasts through a shorter gap than BRIDGED.
static const double DUCK_ATTACK = 0.2, DUCK_RELEASE = 0.6, DUCK_BRIDGED = 1;

typedef struct {
    const Effect *effect;
    int64_t first, end; // samples
    Player *player;     // while it plays
} FileSound;

struct Deck {
    const Film *film;
    Pose *pose;
    FileSound *sounds;
    int count;
    SpokenStretch *speech; // in order, and further apart than DUCK_BRIDGED
    int speech_count;
};

Deck *deck_create(const Film *film) {
    Deck *deck = memory_alloc(1, sizeof *deck);
    *deck = (Deck){film, pose_create(film),
                   memory_alloc((size_t)film->effects.count, sizeof(FileSound)),
                   .speech = memory_alloc((size_t)film->audio.line_count, sizeof(SpokenStretch))};
    for (int i = 0; i < film->effects.count; i++) {
        const Effect *effect = &film->effects.items[i];
        const Playback *playback = &effect->playback;
        if (effect->kind != EFFECT_FILE)
            continue;
        int64_t first = sample_at(playback->time);
        deck->sounds[deck->count++] =
            (FileSound){effect, first, first + sample_at(playback->until - playback->time), NULL};
    }
    return deck;
}

void deck_destroy(Deck *deck) {
    for (int i = 0; i < deck->count; i++)
        player_destroy(deck->sounds[i].player);
    pose_destroy(deck->pose);
    free(deck->sounds);
    free(deck->speech);
    free(deck);
}

void deck_duck(Deck *deck, double start, double end) {
    if (start >= film_time(deck->film, deck->film->frame_count))
        return;
    if (!deck->speech_count || start - deck->speech[deck->speech_count - 1].end > DUCK_BRIDGED)
        deck->speech[deck->speech_count++] = (SpokenStretch){start, end};
    SpokenStretch *last = &deck->speech[deck->speech_count - 1];
    last->end = fmax(last->end, end);
}

// From 0 to 1. It follows the lines' times and not their samples, so it needs no memory.
static double ducking_at(const Deck *deck, double time) {
    int low = 0, high = deck->speech_count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (deck->speech[middle].end + DUCK_RELEASE < time)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == deck->speech_count)
        return 0;
    SpokenStretch near = deck->speech[low];
    return smoothstep(1 -
                      fmax((near.start - time) / DUCK_ATTACK, (time - near.end) / DUCK_RELEASE));
}

static bool plays_in(const FileSound *sound, int64_t first) {
    return sound->first < first + GRAIN_SPAN && sound->end > first && sound->end > sound->first;
}

int deck_grain_length(const Deck *deck, int64_t first) {
    int length = 0;
    for (const FileSound *sound = deck->sounds; sound < deck->sounds + deck->count; sound++) {
        if (plays_in(sound, first) && sound->effect->placed)
            return GRAIN_SPAN + reflection_tail(deck->film->effects.acoustics);
        length = plays_in(sound, first) ? GRAIN_SPAN : length;
    }
    return length;
}

typedef struct {
    double dry, channels[CHANNEL_COUNT];
} FileGains;

// Under the cards the scene stands still.
static FileGains gains_at(Deck *deck, const Effect *effect, int64_t sample) {
    double time = (double)sample / SAMPLE_RATE;
    FileGains gains = {.dry = gain_of_decibels(curve_at(effect->level, time) -
                                               effect->playback.duck * ducking_at(deck, time))};
    Placing placing = PLACING_CENTRE;
    if (effect->placed) {
        pose_evaluate_only(deck->pose, effect->at.actor,
                           clamp(time, 0, film_time(deck->film, deck->film->frame_count)));
        placing = placing_of(deck->pose, pose_landmark(deck->pose, &effect->at));
    }
    for (int channel = 0; channel < CHANNEL_COUNT; channel++)
        gains.channels[channel] = gains.dry * placing_gain(placing, channel);
    return gains;
}

// A quarter sine, so that two fades that cross keep their power.
static double fade(int64_t samples, double seconds) {
    double length = seconds * SAMPLE_RATE;
    return (double)samples >= length ? 1 : exact_sincos_degrees(90 * (double)samples / length).sin;
}

// Gains glide from each control point to the next. A sound with a place is mono, and goes to `dry`.
static void add_file(Deck *deck, FileSound *sound, int64_t first, Stereo grain, Clip dry) {
    const Effect *effect = sound->effect;
    const Playback *playback = &effect->playback;
    int start = sound->first > first ? (int)(sound->first - first) : 0;
    int end = sound->end < first + GRAIN_SPAN ? (int)(sound->end - first) : GRAIN_SPAN;
    float(*samples)[CHANNEL_COUNT] = memory_alloc(GRAIN_SPAN, sizeof *samples);
    if (!sound->player)
        sound->player = player_load(NULL, &playback->span, playback->loops);
    player_read(sound->player, (SampleRange){first + start - sound->first, end - start},
                samples + start);
    FileGains points[GRAIN_STEPS + 1];
    for (int step = 0; step <= GRAIN_STEPS; step++)
        points[step] = gains_at(deck, effect, first + (int64_t)step * GRAIN_STEP);
    for (int i = start; i < end; i++) {
        const FileGains *from = &points[i / GRAIN_STEP], *to = from + 1;
        double share = i % GRAIN_STEP * (1.0 / GRAIN_STEP);
        double faded = fade(first + i - sound->first, playback->fade_in) *
                       fade(sound->end - first - i, playback->fade_out);
        double mono = ((double)samples[i][0] + samples[i][1]) / 2;
        for (int channel = 0; channel < CHANNEL_COUNT; channel++)
            grain.samples[i][channel] +=
                (float)((effect->placed ? mono : samples[i][channel]) * faded *
                        lerp(from->channels[channel], to->channels[channel], share));
        if (effect->placed)
            dry.samples[i] += (float)(mono * faded * lerp(from->dry, to->dry, share));
    }
    free(samples);
}

Stereo deck_render_grain(Deck *deck, int64_t first) {
    int length = deck_grain_length(deck, first);
    Stereo grain = {memory_alloc((size_t)length, sizeof *grain.samples), length};
    Clip dry = {memory_alloc(GRAIN_SPAN, sizeof(float)), GRAIN_SPAN};
    for (FileSound *sound = deck->sounds; sound < deck->sounds + deck->count; sound++) {
        if (plays_in(sound, first))
            add_file(deck, sound, first, grain, dry);
        if (!plays_in(sound, first + GRAIN_SPAN)) {
            player_destroy(sound->player);
            sound->player = NULL;
        }
    }
    if (length > GRAIN_SPAN)
        reflection_add(grain, dry, deck->film->effects.acoustics, 1);
    free(dry.samples);
    return grain;
}
