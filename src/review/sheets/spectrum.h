// A soundtrack's spectrum through time, read once from start to end.
#pragma once

#include "sound/mix/soundtrack.h"

enum { SPECTRUM_WINDOW = 1024, SPECTRUM_BINS = SPECTRUM_WINDOW / 2 };

typedef struct {
    double power[SPECTRUM_BINS]; // a sine on a bin gives that bin its mean square
} Spectrum;

typedef struct Analyser Analyser;

Analyser *analyser_create(Soundtrack *soundtrack);
void analyser_destroy(Analyser *analyser);
// The mean over windows that cover the samples from `first` up to `end`, and over both channels.
Spectrum analyser_read(Analyser *analyser, int64_t first, int64_t end);

// The mean power between two frequencies in Hz, interpolated where they are closer than the bins.
double spectrum_band(const Spectrum *spectrum, double low, double high);
