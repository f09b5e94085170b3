// A short sound, held whole.
#pragma once

enum { SAMPLE_RATE = 48000 };

typedef struct {
    float *samples; // mono; release with free()
    int count;
} Clip;
