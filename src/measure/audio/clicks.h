// Audio onset detection. Knocks are found by their clicks: transients in a band above everything
// but consonants, which last longer. It is told nothing of when they are due.
#pragma once

#include "sound/mix/soundtrack.h"

enum {
    MILLISECOND = SAMPLE_RATE / 1000, // samples
    CLICK_SECTIONS = 6,               // of the high-pass filter, each of second order
    CLICK_SURROUND = 9                // ms on each side, against which a click must stand out
};

typedef struct {
    double time;       // seconds, of its largest sample
    double level;      // dBFS, of that sample in the high band
    double prominence; // dB over the louder side of its surround
} Click;

// A millisecond of the high band, as power.
typedef struct {
    double mean, peak;
    int64_t peak_sample;
} HighBand;

typedef struct {
    double gain, first, second; // the weights of the input, and of the two outputs remembered
    double held[CHANNEL_COUNT][2];
} HighPass;

typedef struct {
    double faintest;
    HighPass sections[CLICK_SECTIONS];
    HighBand recent[2 * CLICK_SURROUND + 1]; // the one in the middle is judged
    int64_t sample;                          // the next to come
    Click *clicks;                           // in order of time; release with free()
    size_t count, capacity;
    float start[CHANNEL_COUNT]; // the first sample, from which the others are measured
} ClickFinder;

// `faintest` is the least power of a peak that counts.
ClickFinder clicks_start(double faintest);
// Takes the next MILLISECOND samples of each channel, interleaved.
void clicks_feed(ClickFinder *finder, const float *samples);
// Judges the last milliseconds, as if silence followed.
void clicks_finish(ClickFinder *finder);
