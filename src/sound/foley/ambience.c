// Procedural ambience: crickets, wind as filtered noise, and a hum by additive synthesis.

#include "core/base/memory.h"
#include "sound/dsp/dsp.h"

// A cricket's chirp is a few strokes of its wings, each a pure tone that sags a little.
static const double STROKE_RATE = 30, STROKE_SHARE = 0.62; // Hz; and of that time, it sounds
static const double STROKE_SAG = 0.03;
static const double GUST_SECONDS = 3.1;
enum { MOST_STROKES = 4, RETUNING = 64 }; // the latter in samples

static const double HUM_PARTIALS[] = {1, 0.62, 0.36, 0.17, 0.09, 0.04};

// Adds as much of a stroke as lies in the grain's span. `start` is in samples from the grain's.
static void add_stroke(float *samples, int start, double pitch, double amplitude) {
    const int length = (int)(SAMPLE_RATE * STROKE_SHARE / STROKE_RATE);
    for (int i = start < 0 ? -start : 0; i < length && start + i < GRAIN_SPAN; i++) {
        double share = (double)i / length, swell = 4 * share * (1 - share);
        double cycles = pitch * i / SAMPLE_RATE * (1 - STROKE_SAG / 2 * share);
        samples[start + i] +=
            (float)(amplitude * swell * swell * exact_sincos(2 * PI * cycles).sin);
    }
}

void grain_cricket(const Grain *grain, float *samples) {
    uint64_t seed = grain->seed;
    double pitch = grain->pitch * lerp(0.9, 1.1, random_unit(seed, 0));
    double period = lerp(0.38, 0.66, random_unit(seed, 1)) * SAMPLE_RATE;
    double offset = period * random_unit(seed, 2);
    int strokes = MOST_STROKES - (random_unit(seed, 3) < 0.5);
    double usual = 3.35 * sqrt(period / SAMPLE_RATE * STROKE_RATE / strokes);
    for (int64_t chirp = (int64_t)floor(((double)grain->first - offset) / period);; chirp++) {
        double late = 0.1 * random_unit(seed + 1, (uint64_t)chirp);
        int64_t start = (int64_t)floor(offset + ((double)chirp + late) * period) - grain->first;
        if (start >= GRAIN_SPAN)
            return;
        // Now and then it rests.
        double will = smoothstep(1.6 + 2.5 * noise_smooth(seed + 2, (double)chirp / 9));
        for (int i = 0; i < strokes && will > 0; i++)
            add_stroke(samples, (int)start + (int)(i * SAMPLE_RATE / STROKE_RATE), pitch,
                       usual * will * (i ? 1 : 0.7));
    }
}

// From -1 to 1. It is the same for every wind, so that they rise and fall together.
static double gust_at(int64_t sample) {
    double time = (double)sample / SAMPLE_RATE / GUST_SECONDS;
    return 0.75 * noise_smooth(1, time) + 0.25 * noise_smooth(2, 4.3 * time);
}

// Noise through a resonance that rises with each gust, and a hiss of leaves at its height.
void grain_wind(const Grain *grain, float *samples) {
    Resonator body = {0}, leaves = {0}, dulling = {0};
    resonator_tune(&leaves, 2200.0 / SAMPLE_RATE, 2000.0 / SAMPLE_RATE);
    resonator_tune(&dulling, 2000.0 / SAMPLE_RATE, 4000.0 / SAMPLE_RATE);
    double force = 0;
    for (int i = 0; i < GRAIN_LENGTH; i++) {
        int64_t sample = grain->first + i;
        if (i % RETUNING == 0) {
            force = 1 + 0.55 * gust_at(sample);
            double frequency = grain->pitch * (0.5 + 0.5 * force) / SAMPLE_RATE;
            resonator_tune(&body, frequency, 1.1 * frequency);
        }
        double air = i < GRAIN_SPAN ? noise_at(grain->seed, sample) * force : 0;
        double sum = resonator_step_band(&body, air) * sqrt(13500 / grain->pitch) +
                     resonator_step_band(&leaves, air * force) * 0.35;
        samples[i] += (float)resonator_step(&dulling, sum);
    }
}

// Harmonics of one pitch, each of which swells a little on its own.
void grain_hum(const Grain *grain, float *samples) {
    for (int k = 0; k < COUNT_OF(HUM_PARTIALS); k++) {
        uint64_t seed = random_bits(grain->seed, (uint64_t)k);
        double rate = grain->pitch * (k + 1) / SAMPLE_RATE, swell[2];
        for (int end = 0; end < 2; end++)
            swell[end] =
                1 + 0.25 * noise_smooth(seed, (double)(grain->first + (int64_t)end * GRAIN_SPAN) /
                                                  (1.7 * SAMPLE_RATE));
        SinCos turn = exact_sincos(2 * PI * rate);
        SinCos phase =
            exact_sincos_degrees(360 * (rate * (double)grain->first + random_unit(seed, 0)));
        for (int i = 0; i < GRAIN_SPAN; i++) {
            double amplitude = HUM_PARTIALS[k] * lerp(swell[0], swell[1], (double)i / GRAIN_SPAN);
            samples[i] += (float)(1.12 * amplitude * phase.sin);
            phase = (SinCos){phase.sin * turn.cos + phase.cos * turn.sin,
                             phase.cos * turn.cos - phase.sin * turn.sin};
        }
    }
}
