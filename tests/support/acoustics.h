// Measurements of sound at SAMPLE_RATE, made with libm and with nothing of the synthesizer's.
#pragma once

// In dB against full scale, of every `stride`th sample.
double acoustics_level(const float *samples, int count, int stride);
double acoustics_peak(const float *samples, int count);
// The frequency of the highest point of the spectrum between `low` and `high`, to 5 Hz.
double acoustics_strongest(const float *samples, int count, double low, double high);
// The mean power between `low` and `high` Hz, in dB against an arbitrary level.
double acoustics_band(const float *samples, int count, double low, double high);
// Between 50 and 600 Hz, by autocorrelation.
double acoustics_pitch(const float *samples, int count);
