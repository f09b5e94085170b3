// A short sound, held whole.
#pragma once

enum { SAMPLE_RATE = 48000, CHANNEL_COUNT = 2 };

typedef struct {
    float *samples; // mono; release with free()
    int count;
} Clip;

typedef struct {
    float (*samples)[CHANNEL_COUNT]; // left and right; release with free()
    int count;
} Stereo;
