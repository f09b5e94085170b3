#include "review/sheets/spectrum.h"

#include "core/base/memory.h"
#include "core/math/exact.h"
#include "output/codec/avutil.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_HOP = SPECTRUM_WINDOW / 2 };

struct Analyser {
    Soundtrack *soundtrack;
    Fft *fft;
    double hann[SPECTRUM_WINDOW]; // the window, scaled to sum to 1
    float samples[SPECTRUM_WINDOW][CHANNEL_COUNT];
    int64_t end; // of the samples held
};

Analyser *analyser_create(Soundtrack *soundtrack) {
    Analyser *analyser = memory_alloc(1, sizeof *analyser);
    analyser->soundtrack = soundtrack;
    analyser->end = -SPECTRUM_WINDOW;
    analyser->fft = fft_create(SPECTRUM_WINDOW);
    for (int i = 0; i < SPECTRUM_WINDOW; i++)
        analyser->hann[i] =
            (1 - exact_sincos_degrees(360.0 * i / SPECTRUM_WINDOW).cos) / SPECTRUM_WINDOW;
    return analyser;
}

void analyser_destroy(Analyser *analyser) {
    fft_destroy(analyser->fft);
    free(analyser);
}

// Reads only the samples that the last window did not hold.
static void slide_to(Analyser *analyser, int64_t end) {
    int64_t step = end - analyser->end;
    int fresh = step >= 0 && step < SPECTRUM_WINDOW ? (int)step : SPECTRUM_WINDOW;
    int kept = SPECTRUM_WINDOW - fresh;
    memmove(analyser->samples, analyser->samples + fresh, kept * sizeof *analyser->samples);
    soundtrack_read(analyser->soundtrack, STEM_ALL, end - fresh, fresh,
                    (float *)(analyser->samples + kept));
    analyser->end = end;
}

static double power_of(Complex value) {
    return value.real * value.real + value.imaginary * value.imaginary;
}

// The channels go in as the real and imaginary parts, under a Hann window. A bin and its mirror
// then hold the power of both.
static void add_window(const Analyser *analyser, Spectrum *spectrum, double share) {
    Complex windowed[SPECTRUM_WINDOW], values[SPECTRUM_WINDOW];
    for (int i = 0; i < SPECTRUM_WINDOW; i++)
        windowed[i] = (Complex){analyser->samples[i][0] * analyser->hann[i],
                                analyser->samples[i][1] * analyser->hann[i]};
    fft_run(analyser->fft, windowed, values);
    for (int bin = 0; bin < SPECTRUM_BINS; bin++) {
        Complex mirror = values[(SPECTRUM_WINDOW - bin) % SPECTRUM_WINDOW];
        spectrum->power[bin] += (power_of(values[bin]) + power_of(mirror)) * share / CHANNEL_COUNT;
    }
}

// Welch's method.
Spectrum analyser_read(Analyser *analyser, int64_t first, int64_t end) {
    Spectrum spectrum = {0};
    int64_t windows = (end - first) / LONGEST_HOP + 1;
    for (int64_t i = 0; i < windows; i++) {
        int64_t middle = first + (end - first) * (2 * i + 1) / (2 * windows);
        slide_to(analyser, middle + SPECTRUM_WINDOW / 2);
        add_window(analyser, &spectrum, 1.0 / (double)windows);
    }
    return spectrum;
}

double spectrum_band(const Spectrum *spectrum, double low, double high) {
    const double bins_a_hertz = (double)SPECTRUM_WINDOW / SAMPLE_RATE;
    int count = (int)((high - low) * bins_a_hertz) + 1;
    double sum = 0;
    for (int i = 0; i < count; i++) {
        double place =
            clamp(lerp(low, high, (i + 0.5) / count) * bins_a_hertz, 0, SPECTRUM_BINS - 2);
        int bin = (int)place;
        sum += lerp(spectrum->power[bin], spectrum->power[bin + 1], place - bin);
    }
    return sum / count;
}
