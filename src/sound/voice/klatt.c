// A tube has a resonance every kilohertz or so, and a cascade keeps a level spectrum only if it has
// them all, up to half its rate. So it runs at 16 kHz, where they are few, and is then resampled.
#include "sound/voice/internal.h"

#include "core/base/memory.h"
#include "sound/dsp/dsp.h"

#include <stdlib.h>

enum {
    CASCADE_RATE = 16000,
    STEP_SAMPLES = CASCADE_RATE / GESTURE_RATE,
    UPSAMPLING = SAMPLE_RATE / CASCADE_RATE,
    KERNEL_REACH = 16 * UPSAMPLING, // output samples on each side
    MOST_FORMANTS = 11,
    NASAL_PAIRS = 2,
};

_Static_assert(SAMPLE_RATE % CASCADE_RATE == 0 && CASCADE_RATE % GESTURE_RATE == 0, "whole ratios");

// In Hz. With the nose shut, each zero lies on its pole and cancels it.
static const struct {
    double pole, zero, bandwidth;
} NOSE[NASAL_PAIRS] = {{270, 450, 100}, {950, 1130, 200}};

static const double MUFFLED_CORNER = 300; // Hz
// The pulse alone is thin. Adding its own lowest part gives the strong fundamental of a hum. A
// vowel takes little of it, for more would drag its first formant down: a gain of 2 does so by 7%.
static const double OPEN_BODY = 0.4, CLOSED_BODY = 2, BODY_CORNER = 150; // gains, and Hz
static const double ASPIRATION = 0.035; // RMS of an /h/ at the glottis; a pulse's peak is 1

typedef struct {
    Phonation phonation;
    uint64_t seed;
    double phase, phase_step; // in periods; the folds part at 0
    double smoothing, smoothed;
    double body;
    double last_noise;
} Glottis;

typedef struct {
    double length;
    Resonator formants[MOST_FORMANTS];
    int formant_count;
    Resonator nasal_poles[NASAL_PAIRS], nasal_zeros[NASAL_PAIRS];
} Tract;

// As in KLGLOTT88, the slope of a flow of the form t² - t³, since the lips radiate the slope. The
// folds meet with a jump, which is rounded over two samples so that it does not alias.
static double pulse_at(const Glottis *glottis) {
    double t = glottis->phase / glottis->phonation.open;
    double pulse = t < 1 ? t * (2 - 3 * t) : 0;
    double since = (glottis->phase - glottis->phonation.open) / glottis->phase_step;
    if (fabs(since) < 1)
        pulse += (since < 0 ? 0.5 : -0.5) * (1 - fabs(since)) * (1 - fabs(since));
    return pulse;
}

static void glottis_tune(Glottis *glottis, const Gesture *gesture, double pitch, double time) {
    // No voice holds a pitch exactly. Two slow waves that never line up stand for the unsteadiness.
    double waver =
        0.06 * (exact_sincos(2 * PI * 5.3 * time).sin + exact_sincos(2 * PI * 11.9 * time).sin);
    glottis->phase_step = pitch * exact_pow(2, (gesture->pitch + waver) / 12) / CASCADE_RATE;
    double corner = glottis->phonation.corner *
                    exact_pow(MUFFLED_CORNER / glottis->phonation.corner, gesture->muffling);
    glottis->smoothing = 1 - exact_exp(-2 * PI * corner / CASCADE_RATE);
}

static double glottis_step(Glottis *glottis, const Gesture *gesture, int index) {
    glottis->smoothed = lerp(glottis->smoothed, pulse_at(glottis), glottis->smoothing);
    glottis->body = lerp(glottis->body, glottis->smoothed, 2 * PI * BODY_CORNER / CASCADE_RATE);
    double closure = fmin(gesture->muffling / GESTURE_NASAL_MUFFLING, 1);
    double pulse = glottis->smoothed + lerp(OPEN_BODY, CLOSED_BODY, closure) * glottis->body;
    double leak = glottis->phonation.breath * gesture->voicing * (1 - gesture->muffling) *
                  (glottis->phase < glottis->phonation.open ? 1 : 0.4);
    double white = noise_at(glottis->seed, index), noise = white + 0.55 * glottis->last_noise;
    glottis->last_noise = noise;
    glottis->phase += glottis->phase_step;
    if (glottis->phase >= 1)
        glottis->phase -= 1;
    return pulse * gesture->voicing + noise * ASPIRATION * (gesture->aspiration + leak);
}

static void tune(Resonator *filter, double frequency, double bandwidth) {
    resonator_tune(filter, frequency / CASCADE_RATE, bandwidth / CASCADE_RATE);
}

// The formants above the third do not move. Those above the fourth share out what room is left.
static Tract tract_make(double length) {
    Tract tract = {.length = length};
    tract.formant_count = (int)clamp(round(CASCADE_RATE / 2000.0 * length), 5, MOST_FORMANTS);
    double fourth = 3450 / length;
    double spacing = (CASCADE_RATE / 2.0 - fourth) / (tract.formant_count - MOVING_FORMANTS - 0.5);
    for (int i = 0; MOVING_FORMANTS + i < tract.formant_count; i++)
        tune(&tract.formants[MOVING_FORMANTS + i], fourth + i * spacing, 250 + 130.0 * i);
    for (int i = 0; i < NASAL_PAIRS; i++)
        tune(&tract.nasal_poles[i], NOSE[i].pole / length, NOSE[i].bandwidth);
    return tract;
}

static void tract_tune(Tract *tract, const Gesture *gesture) {
    // Folds held apart for a breath damp the lowest formants.
    static const double DAMPING[MOVING_FORMANTS] = {200, 20, 20};
    double apart = gesture->aspiration / (gesture->aspiration + gesture->voicing + 0.01);
    for (int i = 0; i < MOVING_FORMANTS; i++)
        tune(&tract->formants[i], gesture->formants[i] / tract->length,
             gesture->bandwidths[i] + DAMPING[i] * apart);
    for (int i = 0; i < NASAL_PAIRS; i++)
        tune(&tract->nasal_zeros[i],
             lerp(NOSE[i].pole, NOSE[i].zero, gesture->nasality) / tract->length,
             NOSE[i].bandwidth);
}

// From the highest formant down, so that nothing amplifies the small jolts of retuning.
static double tract_step(Tract *tract, double sound) {
    for (int i = 0; i < NASAL_PAIRS; i++)
        sound = resonator_step(&tract->nasal_poles[i],
                               resonator_step_inverse(&tract->nasal_zeros[i], sound));
    for (int i = tract->formant_count - 1; i >= 0; i--)
        sound = resonator_step(&tract->formants[i], sound);
    return sound;
}

// What brings the vowels to an RMS of 1. A line without one, such as "hmm", gets a typical gain.
static double vowel_gain(const Gestures *gestures, const double *samples) {
    double energy = 0;
    int count = 0;
    for (int i = 0; i < gestures->step_count * STEP_SAMPLES; i++) {
        if (gestures->steps[i / STEP_SAMPLES].vowel) {
            energy += samples[i] * samples[i];
            count++;
        }
    }
    return energy > 0 ? sqrt(count / energy) : 2;
}

// By a sinc under a Hann window, cut off a little below half the cascade's rate.
static Clip upsample(const double *samples, int count, double gain) {
    const double cutoff = 0.92;
    double kernel[KERNEL_REACH] = {cutoff};
    for (int i = 1; i < KERNEL_REACH; i++) {
        double angle = PI * i / UPSAMPLING;
        kernel[i] = exact_sincos(cutoff * angle).sin / angle *
                    (1 + exact_sincos(PI * i / KERNEL_REACH).cos) / 2;
    }
    Clip clip = {memory_alloc((size_t)count * UPSAMPLING, sizeof(float)), count * UPSAMPLING};
    for (int i = 0; i < clip.count; i++) {
        double sum = 0;
        int from = i < KERNEL_REACH ? 0 : (i - KERNEL_REACH) / UPSAMPLING + 1;
        for (; from < count && from * UPSAMPLING < i + KERNEL_REACH; from++)
            sum += samples[from] * kernel[abs(from * UPSAMPLING - i)];
        clip.samples[i] = (float)(sum * gain);
    }
    return clip;
}

Clip cascade_render(const Gestures *gestures, Voice voice, Phonation phonation, uint64_t seed) {
    int count = gestures->step_count * STEP_SAMPLES;
    double *samples = memory_alloc((size_t)count, sizeof *samples);
    Glottis glottis = {.phonation = phonation, .seed = seed};
    Tract tract = tract_make(voice.tract);
    for (int step = 0; step < gestures->step_count; step++) {
        const Gesture *gesture = &gestures->steps[step];
        glottis_tune(&glottis, gesture, voice.pitch, (double)step / GESTURE_RATE);
        tract_tune(&tract, gesture);
        for (int i = step * STEP_SAMPLES; i < (step + 1) * STEP_SAMPLES; i++)
            samples[i] = tract_step(&tract, glottis_step(&glottis, gesture, i));
    }
    Clip clip = upsample(samples, count, vowel_gain(gestures, samples));
    free(samples);
    return clip;
}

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
