// The shape of a film's picture and of its sound.
#pragma once

#include <stdbool.h>

typedef struct {
    int width, height;
    int frames, seconds; // the frame rate, as a ratio
    bool scalar;         // no vector instructions; the bytes are the same
} VideoFormat;

// Samples are floats within [-1, 1], with the channels interleaved.
typedef struct {
    int sample_rate, channel_count;
} SoundFormat;
