#include "sound/voice/frication.h"

#include "core/base/memory.h"
#include "sound/dsp/filter.h"

#include <stdlib.h>

// Returns the RMS of what it wrote.
static double make_noise(double *noise, int count, const Turbulence *turbulence, double tract,
                         uint64_t seed) {
    for (int peak = 0; peak < NOISE_PEAKS && turbulence->peaks[peak].frequency > 0; peak++) {
        // Each peak has a noise of its own, so that neighbours add in power and leave no notch.
        uint64_t own_seed = random_bits(seed, (uint64_t)peak);
        double height = gain_of_decibels(turbulence->peaks[peak].height);
        // Two passes give the steep skirts of a cavity. They narrow the band to 0.64 of one's.
        Resonator first = {0};
        resonator_tune(&first, turbulence->peaks[peak].frequency / tract / SAMPLE_RATE,
                       turbulence->peaks[peak].bandwidth / 0.64 / SAMPLE_RATE);
        Resonator second = first;
        for (int i = 0; i < count; i++) {
            double white = noise_at(own_seed, i);
            noise[i] += height * (resonator_step_band(&second, resonator_step_band(&first, white)) +
                                  0.01 * white);
        }
    }
    double energy = 0;
    for (int i = 0; i < count; i++)
        energy += noise[i] * noise[i];
    return sqrt(energy / count);
}

void frication_add(Clip *clip, const Hiss *hiss, double tract, uint64_t seed) {
    int first = (int)round(hiss->start * SAMPLE_RATE);
    int count = (int)round(hiss->duration * SAMPLE_RATE);
    double *noise = memory_alloc((size_t)count, sizeof *noise);
    double gain = gain_of_decibels(hiss->turbulence.level) /
                  make_noise(noise, count, &hiss->turbulence, tract, seed);
    for (int i = 0; i < count && first + i < clip->count; i++) {
        double time = (double)i / SAMPLE_RATE;
        double envelope =
            smoothstep(time / hiss->rise) * smoothstep((hiss->duration - time) / hiss->fall);
        clip->samples[first + i] += (float)(gain * envelope * noise[i]);
    }
    free(noise);
}
