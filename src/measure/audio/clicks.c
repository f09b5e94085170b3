
#include "core/base/memory.h"
#include "measure/audio/audio.h"

#include <string.h>

static const double CORNER = 11000;  // Hz: what is left of a vowel, at 8 kHz, is 44 dB down
static const double STILLEST = 1e-9; // power: a quieter surround counts as this
// As a ratio of powers. Steady noise peaks some 14 dB over its mean, and this is 20.
static const double LEAST_PROMINENCE = 100;
// Keeps a filter that is fed silence out of the subnormal numbers, which are slow.
static const double TRICKLE = 1e-30;

// The sections of a Butterworth filter.
ClickFinder clicks_start(double faintest) {
    ClickFinder finder = {.faintest = faintest};
    SinCos corner = exact_sincos(2 * PI * CORNER / SAMPLE_RATE);
    for (int i = 0; i < CLICK_SECTIONS; i++) {
        double damping = corner.sin * exact_sincos(PI * (2 * i + 1) / (4 * CLICK_SECTIONS)).cos;
        finder.sections[i] = (HighPass){.gain = (1 + corner.cos) / 2 / (1 + damping),
                                        .first = 2 * corner.cos / (1 + damping),
                                        .second = (damping - 1) / (1 + damping)};
    }
    return finder;
}

static double high_pass(HighPass *sections, int channel, double value) {
    for (HighPass *section = sections; section < sections + CLICK_SECTIONS; section++) {
        double *held = section->held[channel], input = section->gain * value;
        value = input + held[0];
        held[0] = held[1] - 2 * input + section->first * value;
        held[1] = input + section->second * value + TRICKLE;
    }
    return value;
}

// A median, so that another click close by does not hide this one.
static double usual_power(const HighBand *side) {
    double sorted[CLICK_SURROUND];
    for (int i = 0; i < CLICK_SURROUND; i++) {
        int place = i;
        for (; place > 0 && sorted[place - 1] > side[i].mean; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = side[i].mean;
    }
    return sorted[CLICK_SURROUND / 2];
}

// Peaks under a millisecond apart are one click, and the larger speaks for it.
static bool is_summit(const HighBand *band) {
    const HighBand *before = band - 1, *after = band + 1;
    return (band->peak > before->peak || band->peak_sample - before->peak_sample > MILLISECOND) &&
           (band->peak >= after->peak || after->peak_sample - band->peak_sample > MILLISECOND);
}

static void judge_middle(ClickFinder *finder) {
    const HighBand *band = &finder->recent[CLICK_SURROUND];
    if (band->peak < finder->faintest || !is_summit(band))
        return;
    double surround = fmax(usual_power(finder->recent), usual_power(band + 1));
    if (band->peak < surround * LEAST_PROMINENCE)
        return;
    finder->clicks =
        memory_grow(finder->clicks, &finder->capacity, finder->count + 1, sizeof(Click));
    finder->clicks[finder->count++] =
        (Click){(double)band->peak_sample / SAMPLE_RATE, decibels_of_power(band->peak),
                decibels_of_power(band->peak / fmax(surround, STILLEST))};
}

static void advance(ClickFinder *finder, HighBand newest) {
    memmove(finder->recent, finder->recent + 1, sizeof finder->recent - sizeof newest);
    finder->recent[COUNT_OF(finder->recent) - 1] = newest;
    judge_middle(finder);
}

void clicks_feed(ClickFinder *finder, const float *samples) {
    // Listening starts in the middle of the ambience, and the step up to it is no click.
    if (finder->sample == 0)
        memcpy(finder->start, samples, sizeof finder->start);
    HighBand band = {0};
    for (int i = 0; i < MILLISECOND; i++, finder->sample++) {
        double power = 0;
        for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
            double high = high_pass(finder->sections, channel, *samples++ - finder->start[channel]);
            power += high * high / CHANNEL_COUNT;
        }
        band.mean += power / MILLISECOND;
        if (power > band.peak) {
            band.peak = power;
            band.peak_sample = finder->sample;
        }
    }
    advance(finder, band);
}

void clicks_finish(ClickFinder *finder) {
    for (int i = 0; i < CLICK_SURROUND; i++)
        advance(finder, (HighBand){0});
}
