#include "sound/foley/foley.h"

#include "core/base/memory.h"
#include "sound/dsp/dsp.h"

// A way of ringing, against the body's lowest.
typedef struct {
    double ratio, strength;
} VibrationMode;

static const VibrationMode BLOCK_MODES[] = {
    {1, 1}, {1.63, 0.6}, {2.76, 0.45}, {4.1, 0.3}, {5.4, 0.2}};
static const VibrationMode BOARD_MODES[] = {{1, 0.7}, {1.72, 0.55}, {2.76, 0.45}, {4.3, 0.3}};

static const double BLOCK_LOSS = 0.02, BOARD_LOSS = 0.05; // bandwidth over frequency
static const double PEAK = 0.28;                          // at 1 m/s
static const double DIED_AWAY = 1e-7;
static const double FASTEST = 3; // m/s: no louder beyond this

// The instant of contact is a click, far above the modes and over in a fifth of a millisecond.
static const double CLICK_FREQUENCY = 11500, CLICK_LOSS = 0.3, CLICK_SHARE = 0.45;

typedef struct {
    uint64_t seed, drawn;
} Chance;

// 1, give or take `spread`.
static double vary(Chance *chance, double spread) {
    return 1 + spread * (2 * random_unit(chance->seed, chance->drawn++) - 1);
}

// A block rings lower in proportion to its size.
static double block_frequency(Vec3 size) {
    return clamp(50 / vec_length(size), 250, 2400);
}

// A board rings higher the thicker and shorter it is. Joists hold a long one every 0.6 m.
static double board_frequency(Vec3 size) {
    double thickness = 2 * fmin(size.x, fmin(size.y, size.z));
    double span = fmin(2 * fmax(size.x, fmax(size.y, size.z)), 0.6);
    return clamp(1600 * thickness / (span * span), 110, 420);
}

// Adds a damped cosine, which is at its height on the first sample.
static void ring(Clip *clip, double frequency, double loss, double amplitude) {
    double decay = exact_exp(-PI * (loss * frequency + 6) / SAMPLE_RATE);
    SinCos turn = exact_sincos(2 * PI * frequency / SAMPLE_RATE);
    double x = amplitude, y = 0;
    for (int i = 0; i < clip->count && fabs(x) + fabs(y) > DIED_AWAY; i++) {
        clip->samples[i] += (float)x;
        double next_x = decay * (x * turn.cos - y * turn.sin);
        y = decay * (x * turn.sin + y * turn.cos);
        x = next_x;
    }
}

// A faster strike is a shorter one, and reaches modes up to a higher `corner`.
static void ring_body(Clip *clip, const VibrationMode *modes, int count, double lowest, double loss,
                      double corner, Chance *chance) {
    for (int i = 0; i < count; i++) {
        double frequency = lowest * modes[i].ratio * vary(chance, 0.04);
        double reach = 1 / sqrt(1 + frequency * frequency / (corner * corner));
        double amplitude = modes[i].strength * reach * vary(chance, 0.35);
        ring(clip, frequency, loss * vary(chance, 0.15), amplitude);
    }
}

Clip knock_render(const Strike *strike) {
    Clip clip = {memory_alloc(KNOCK_LENGTH, sizeof(float)), KNOCK_LENGTH};
    Chance chance = {.seed = strike->seed};
    Timbre foot = MATERIAL_TRAITS[strike->foot_kind].timbre,
           ground = MATERIAL_TRAITS[strike->ground_kind].timbre;
    double hardness = fmin(foot.hardness, ground.hardness);
    double speed = clamp(strike->speed, 0.01, FASTEST), corner = 3500 * sqrt(speed) * hardness;
    ring_body(&clip, BLOCK_MODES, COUNT_OF(BLOCK_MODES), block_frequency(strike->foot) * foot.pitch,
              BLOCK_LOSS * foot.loss, corner, &chance);
    ring_body(&clip, BOARD_MODES, COUNT_OF(BOARD_MODES),
              board_frequency(strike->ground) * ground.pitch, BOARD_LOSS * ground.loss, corner,
              &chance);
    ring(&clip, CLICK_FREQUENCY * vary(&chance, 0.05), CLICK_LOSS,
         clip.samples[0] * CLICK_SHARE * sqrt(hardness));
    // The modes all start in step, so the first sample is the peak.
    double gain = PEAK * sqrt(speed * hardness) * vary(&chance, 0.1) / clip.samples[0];
    for (int i = 0; i < clip.count; i++) {
        double fade = smoothstep(4.0 * (clip.count - i) / clip.count);
        clip.samples[i] = (float)(clip.samples[i] * gain * fade);
    }
    return clip;
}
