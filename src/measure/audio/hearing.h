// What is found in a soundtrack's samples, with no knowledge of the film's lines or touchdowns.
// Powers are the mean of both channels, and a level is minus infinity where there is no sound.
#pragma once

#include "core/base/arena.h"
#include "measure/audio/clicks.h"

// Unbroken speech, in ms. The end is exclusive.
typedef struct {
    int first, end;
} Utterance;

typedef struct {
    int length;               // ms
    const float *mix, *voice; // the power of each millisecond
    const Utterance *utterances;
    int utterance_count;
    const Click *knocks;
    int knock_count;
    const Click *bursts; // the voice's own clicks, such as the release of a /b/
    int burst_count;
    double room_tone; // dBFS RMS of the mix where neither voice nor foley sounds; NaN if nowhere
    double loudness;  // LUFS, integrated (EBU R 128)
    double true_peak; // dBTP
} Hearing;

// Gives samples as soundtrack_read() does.
typedef void SampleReader(void *source, Stems stems, int64_t first, int count, float *samples);

// Reads `length` ms, in order and a little at a time.
Hearing hearing_listen(Arena *arena, SampleReader *read, void *source, int length);
Hearing hearing_of_film(Arena *arena, const Film *film, Soundtrack *soundtrack);

// dBFS RMS of the mix, from one millisecond up to another.
double hearing_level(const Hearing *hearing, int first, int end);
