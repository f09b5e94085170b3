#include "support/acoustics.h"

#include "core/math/exact.h"
#include "sound/dsp/dsp.h"

#include <math.h>

double acoustics_level(const float *samples, int count, int stride) {
    double energy = 0;
    for (int i = 0; i < count; i++)
        energy += (double)samples[i * stride] * samples[i * stride];
    return 10 * log10(energy / count);
}

double acoustics_peak(const float *samples, int count) {
    double peak = 0;
    for (int i = 0; i < count; i++)
        peak = fmax(peak, fabsf(samples[i]));
    return peak;
}

// One term of the Fourier transform, under a Hann window.
static double power_at(const float *samples, int count, double frequency) {
    double real = 0, imaginary = 0;
    for (int i = 0; i < count; i++) {
        double sample = samples[i] * (1 - cos(2 * PI * i / count));
        real += sample * cos(2 * PI * frequency * i / SAMPLE_RATE);
        imaginary += sample * sin(2 * PI * frequency * i / SAMPLE_RATE);
    }
    return real * real + imaginary * imaginary;
}

double acoustics_strongest(const float *samples, int count, double low, double high) {
    double best = low, best_power = 0;
    for (int i = 0; low + 5 * i <= high; i++) {
        double power = power_at(samples, count, low + 5 * i);
        if (power > best_power) {
            best_power = power;
            best = low + 5 * i;
        }
    }
    return best;
}

double acoustics_band(const float *samples, int count, double low, double high) {
    enum { TERMS = 100 };
    double power = 0;
    for (int i = 0; i < TERMS; i++)
        power += power_at(samples, count, low + (high - low) * (i + 0.5) / TERMS);
    return 10 * log10(power / TERMS);
}

// The sum has fewer terms at longer lags, so one period beats two.
double acoustics_pitch(const float *samples, int count) {
    int best = 1;
    double best_sum = 0;
    for (int lag = SAMPLE_RATE / 600; lag <= SAMPLE_RATE / 50; lag++) {
        double sum = 0;
        for (int i = lag; i < count; i++)
            sum += (double)samples[i] * samples[i - lag];
        if (sum > best_sum) {
            best_sum = sum;
            best = lag;
        }
    }
    return (double)SAMPLE_RATE / best;
}
