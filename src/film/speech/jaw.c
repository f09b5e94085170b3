#include "film/speech/speech.h"

#include "core/math/exact.h"

static const double LEAD = 0.07, LAG = 0.09; // seconds to open before a phrase, and shut after it
static const double EFFORT[] = {[MANNER_NEUTRAL] = 0.8, [MANNER_CALL] = 1, [MANNER_SOFT] = 0.55};

// clang-format off
// Early and late in a vowel.
static const double VOWELS[PHONEME_COUNT][2] = {
    [PH_IY] = {0.4, 0.35}, [PH_IH] = {0.5, 0.5},   [PH_EY] = {0.65, 0.4}, [PH_EH] = {0.7, 0.7},
    [PH_AE] = {0.9, 0.95}, [PH_AA] = {1, 1},       [PH_AO] = {0.85, 0.85}, [PH_AH] = {0.8, 0.8},
    [PH_OW] = {0.7, 0.4},  [PH_UH] = {0.45, 0.45}, [PH_UW] = {0.35, 0.3}, [PH_ER] = {0.45, 0.4},
    [PH_AY] = {1, 0.55},   [PH_AW] = {1, 0.5},     [PH_OY] = {0.75, 0.45}, [PH_AX] = {0.5, 0.5}};

// The lips meet for /m/, /b/ and /p/, which are 0.
static const double CONSONANTS[PHONEME_COUNT] = {
    [PH_W] = 0.12,  [PH_Y] = 0.25,  [PH_R] = 0.25, [PH_L] = 0.3,  [PH_N] = 0.18,  [PH_NG] = 0.28,
    [PH_F] = 0.06,  [PH_V] = 0.06,  [PH_TH] = 0.2, [PH_DH] = 0.2, [PH_S] = 0.08,  [PH_Z] = 0.08,
    [PH_SH] = 0.12, [PH_ZH] = 0.12, [PH_CH] = 0.1, [PH_JH] = 0.1, [PH_T] = 0.14,  [PH_D] = 0.14,
    [PH_K] = 0.28,  [PH_G] = 0.28,  [PH_HH] = 0.35};
// clang-format on

typedef struct {
    Key *keys;
    int count;
    double zero;   // the film's time at the speech's 0
    double effort; // scales every opening
} Jaw;

// Does nothing unless `time` is later than the last key.
static void add_key(Jaw *jaw, double time, double opening) {
    time += jaw->zero;
    if (jaw->count == 0 || time > jaw->keys[jaw->count - 1].time + 1e-3)
        jaw->keys[jaw->count++] = (Key){.time = time, .value = jaw->effort * opening};
}

// `next` is the phoneme after it.
static void add_phone(Jaw *jaw, const Phone *phone, Phoneme next) {
    double start = phone->start, length = phone->duration;
    if (phone->phoneme == PH_PAUSE) {
        add_key(jaw, start + fmin(LAG, length / 2), 0);
        add_key(jaw, start + length - LEAD, 0);
    } else if (phoneme_is_vowel(phone->phoneme)) {
        double weight = phone->accented ? 1 : phone->stressed ? 0.85 : 0.7;
        add_key(jaw, start + 0.35 * length, weight * VOWELS[phone->phoneme][0]);
        add_key(jaw, start + 0.7 * length, weight * VOWELS[phone->phoneme][1]);
    } else if (CONSONANTS[phone->phoneme] == 0) { // a /p/ is open for its puff of air
        add_key(jaw, start, 0);
        add_key(jaw, start + (phone->phoneme == PH_P ? SPEECH_CLOSURE : 1) * length, 0);
    } else if (phone->phoneme != PH_HH || next != PH_M) { // "hmm" is breathed through the nose
        add_key(jaw, start + length / 2, CONSONANTS[phone->phoneme]);
    }
}

Curve jaw_curve(Arena *arena, const Line *line, const Speech *speech) {
    Jaw jaw = {.keys = ARENA_NEW(arena, Key, 2 * speech->phone_count + 2),
               .zero = line->time - speech->onset,
               .effort = EFFORT[line->manner]};
    add_key(&jaw, speech->onset - LEAD, 0);
    for (int i = 0; i < speech->phone_count; i++)
        add_phone(&jaw, &speech->phones[i],
                  i + 1 < speech->phone_count ? speech->phones[i + 1].phoneme : PH_PAUSE);
    add_key(&jaw, speech->duration + LAG, 0);
    curve_settle_slopes(jaw.keys, jaw.count);
    return (Curve){jaw.keys, jaw.count};
}
