// Friction: a creak is stick-slip that excites modal resonators, and a rustle is filtered noise.

#include "core/base/memory.h"
#include "sound/dsp/dsp.h"

// A hinge sticks until it is wound this far, and then slips. So a slow one ticks and a fast one
// sings, at a pitch that goes with its speed.
static const double SLIP_DEGREES = 0.25;
static const double USUAL_TURN = 60;    // degrees a second
static const double SLIDING_TURN = 360; // degrees a second, at which it no longer sticks
static const double ROUGH_DEGREES = 9;  // over which the grip changes
static const double USUAL_SPEED = 0.5;  // m/s, of cloth
static const double CREASE_RATE = 55;   // Hz: how fast cloth's loudness flutters

// The leaf's ways of ringing, against its pitch.
static const struct {
    double ratio, strength;
} LEAF_MODES[] = {{0.37, 0.5}, {1, 1}, {1.52, 0.8}, {2.31, 0.6}, {3.4, 0.35}};

static double drive_at(const Grain *grain, int sample) {
    int step = sample < GRAIN_SPAN ? sample / GRAIN_STEP : GRAIN_STEPS - 1;
    return lerp(grain->drive[step], grain->drive[step + 1],
                (double)(sample - step * GRAIN_STEP) / GRAIN_STEP);
}

// How many slips lie between the angle 0 and `degrees`. They are unevenly spaced.
static double slips_by(uint64_t seed, double degrees) {
    double even = degrees / SLIP_DEGREES;
    return floor(even + 0.1 * noise_smooth(seed, even) +
                 4 * noise_smooth(seed + 1, degrees / ROUGH_DEGREES));
}

// The jolt that the hinge gives its leaf during one sample.
static double jolt_at(const Grain *grain, int sample) {
    double from = drive_at(grain, sample), to = drive_at(grain, sample + 1);
    if (from == to || slips_by(grain->seed, from) == slips_by(grain->seed, to))
        return 0;
    double turn = fabs(to - from) * SAMPLE_RATE;
    double grip = 1 + 0.5 * noise_smooth(grain->seed + 2, to / ROUGH_DEGREES);
    return grip * sqrt(fmin(turn / USUAL_TURN, 1)) * smoothstep(2 - 2 * turn / SLIDING_TURN);
}

void grain_creak(const Grain *grain, float *samples) {
    const double gain = 15 * exact_pow(620 / grain->pitch, 0.72); // found by measuring
    Resonator modes[COUNT_OF(LEAF_MODES)] = {0};
    // A slip is not an impact: it takes some time, and has no click.
    Resonator easing[2] = {0};
    for (int k = 0; k < COUNT_OF(easing); k++)
        resonator_tune(&easing[k], 2600.0 / SAMPLE_RATE, 4400.0 / SAMPLE_RATE);
    for (int m = 0; m < COUNT_OF(modes); m++) {
        double frequency = grain->pitch * LEAF_MODES[m].ratio;
        resonator_tune(&modes[m], frequency / SAMPLE_RATE, (40 + frequency / 20) / SAMPLE_RATE);
    }
    for (int i = 0; i < GRAIN_LENGTH; i++) {
        double jolt = i < GRAIN_SPAN ? jolt_at(grain, i) : 0, sum = 0;
        jolt = resonator_step(&easing[1], resonator_step(&easing[0], jolt));
        for (int m = 0; m < COUNT_OF(modes); m++)
            sum += resonator_step(&modes[m], jolt) * LEAF_MODES[m].strength / LEAF_MODES[m].ratio;
        samples[i] += (float)(sum * gain);
    }
}

void grain_rustle(const Grain *grain, float *samples) {
    const double gain = 3.64 * sqrt(1800 / grain->pitch);
    Resonator body = {0}, dulling = {0};
    resonator_tune(&body, grain->pitch / SAMPLE_RATE, 1.2 * grain->pitch / SAMPLE_RATE);
    resonator_tune(&dulling, 1.2 * grain->pitch / SAMPLE_RATE, 2.4 * grain->pitch / SAMPLE_RATE);
    for (int i = 0; i < GRAIN_LENGTH; i++) {
        double rubbing = 0;
        if (i < GRAIN_SPAN) {
            int64_t sample = grain->first + i;
            double speed = fmin(drive_at(grain, i) / USUAL_SPEED, 1.5);
            double crease =
                1 + 0.7 * noise_smooth(grain->seed + 1, (double)sample * CREASE_RATE / SAMPLE_RATE);
            rubbing = noise_at(grain->seed, sample) * crease * speed * sqrt(speed);
        }
        samples[i] += (float)(gain * resonator_step(&dulling, resonator_step_band(&body, rubbing)));
    }
}
