#include "sound/voice/internal.h"

#include "core/math/exact.h"

typedef struct {
    double from[MOVING_FORMANTS], to[MOVING_FORMANTS], bandwidths[MOVING_FORMANTS];
} Vowel;

typedef struct {
    double formants[MOVING_FORMANTS], bandwidths[MOVING_FORMANTS];
    double voicing;
} Consonant;

// Where a consonant is made, as the formant transitions that tell it.
typedef struct {
    double locus[MOVING_FORMANTS], give[MOVING_FORMANTS];
    double outer;
} ArticulationPlace;

// clang-format off
static const Vowel VOWELS[] = {
    [PH_IY] = {{310, 2150, 2850}, {285, 2270, 2950}, {60, 110, 220}},
    [PH_IH] = {{400, 1880, 2570}, {440, 1740, 2550}, {70, 110, 170}},
    [PH_EY] = {{490, 1850, 2520}, {340, 2180, 2700}, {70, 110, 180}},
    [PH_EH] = {{560, 1740, 2500}, {590, 1640, 2480}, {80, 110, 180}},
    [PH_AE] = {{720, 1720, 2450}, {790, 1580, 2430}, {100, 130, 220}},
    [PH_AA] = {{720, 1180, 2500}, {720, 1200, 2500}, {120, 110, 180}},
    [PH_AO] = {{610,  930, 2550}, {630,  990, 2550}, {100, 100, 170}},
    [PH_AH] = {{620, 1250, 2550}, {610, 1300, 2550}, {90, 100, 170}},
    [PH_OW] = {{560, 1120, 2400}, {430,  880, 2380}, {80, 90, 150}},
    [PH_UH] = {{460, 1120, 2350}, {480, 1230, 2350}, {80, 100, 140}},
    [PH_UW] = {{340, 1350, 2250}, {310, 1050, 2230}, {70, 110, 140}},
    [PH_ER] = {{470, 1330, 1680}, {440, 1320, 1600}, {80, 100, 130}},
    [PH_AY] = {{730, 1230, 2500}, {460, 1880, 2520}, {100, 110, 190}},
    [PH_AW] = {{730, 1450, 2450}, {520, 1000, 2400}, {100, 110, 170}},
    [PH_OY] = {{530,  870, 2450}, {410, 1880, 2500}, {80, 100, 170}},
    [PH_AX] = {{490, 1480, 2500}, {480, 1480, 2500}, {80, 110, 170}},
};

static const Consonant CONSONANTS[PHONEME_COUNT] = {
    [PH_W]  = {{310,  660, 2250}, { 70, 100, 200},  -4},
    [PH_Y]  = {{270, 2150, 2950}, { 60, 150, 300},  -3},
    [PH_R]  = {{350, 1080, 1450}, { 80, 110, 140},  -3},
    [PH_L]  = {{390, 1050, 2800}, { 90, 130, 170},  -4},
    [PH_M]  = {{420, 1100, 2250}, {120, 200, 280},  -2},
    [PH_N]  = {{450, 1550, 2600}, {120, 300, 250},  -3},
    [PH_NG] = {{450, 2000, 2600}, {140, 400, 350},  -2},
    [PH_F]  = {{330, 1100, 2200}, {200, 200, 250},   0},
    [PH_TH] = {{320, 1400, 2600}, {200, 200, 250},   0},
    [PH_S]  = {{320, 1500, 2600}, {200, 200, 250},   0},
    [PH_SH] = {{300, 1850, 2600}, {200, 200, 300},   0},
    [PH_V]  = {{250, 1100, 2200}, {100, 200, 250}, -15},
    [PH_DH] = {{280, 1550, 2650}, {100, 200, 200}, -13},
    [PH_Z]  = {{250, 1500, 2600}, {100, 200, 250}, -17},
    [PH_ZH] = {{250, 1850, 2600}, {100, 200, 300}, -12},
    [PH_CH] = {{300, 1850, 2650}, {200, 200, 300},   0},
    [PH_JH] = {{230, 1850, 2650}, {100, 200, 300}, -15},
    [PH_P]  = {{300, 1000, 2200}, {200, 200, 250},   0},
    [PH_T]  = {{300, 1700, 2650}, {200, 200, 250},   0},
    [PH_K]  = {{300, 1800, 2400}, {200, 200, 300},   0},
    [PH_B]  = {{200, 1000, 2200}, {100, 300, 400}, -10},
    [PH_D]  = {{200, 1700, 2650}, {100, 300, 400}, -10},
    [PH_G]  = {{200, 1800, 2400}, {100, 300, 400}, -10},
};

static const Consonant DARK_L  = {{450,  820, 2800}, {100, 130, 150}, -4};
static const Consonant FINAL_R = {{460, 1270, 1630}, {80, 100, 130}, -1};
static const Consonant FLAP    = {{300, 1650, 2600}, {120, 200, 300}, -10};

static const ArticulationPlace LABIAL     = {{260,  850, 2100}, {0.35, 0.65, 0.45}, 0.040};
static const ArticulationPlace DENTAL    = {{280, 1530, 2700}, {0.35, 0.35, 0.25}, 0.050};
static const ArticulationPlace ALVEOLAR    = {{260, 1780, 2720}, {0.25, 0.33, 0.25}, 0.055};
static const ArticulationPlace SIBILANT   = {{280, 1550, 2650}, {0.30, 0.42, 0.30}, 0.055};
static const ArticulationPlace PALATAL   = {{260, 1950, 2650}, {0.25, 0.30, 0.25}, 0.065};
static const ArticulationPlace VELAR    = {{240,    0,    0}, {0.25, 0.00, 0.00}, 0.095};

static const Turbulence NOISES[PHONEME_COUNT] = {
    [PH_F]  = {-21, {{ 400,  600, -3}, {1500, 1200, -1}, {3500, 3500,  0}, {8000, 5000,  0}}},
    [PH_TH] = {-23, {{ 350,  500, -8}, {1700, 1000, -11}, {4500, 2500, -1}, {7500, 4000,  0}}},
    [PH_S]  = { -7, {{ 350,  600, -27}, {4300,  900,  0}, {5500, 1600,  0}, {7800, 2500, -2}}},
    [PH_SH] = { -6, {{2550,  500,  2}, {3400,  900,  0}, {4700, 1800, -4}, {6800, 2500, -12}}},
    [PH_P]  = {-20, {{ 500,  900,  0}, {2000, 2000, -7}, {4500, 3000, -14}}},
    [PH_T]  = {-11, {{ 400,  700, -12}, {3100, 1200, -4}, {4100, 1400,  0}, {6200, 2500, -5}}},
};
// clang-format on

enum { RANK_NONE, RANK_VOWEL, RANK_APPROXIMANT, RANK_NASAL, RANK_FRICATIVE, RANK_STOP };

const Phone *phonetics_phone(const Speech *speech, int index) {
    static const Phone SILENCE = {.phoneme = PH_PAUSE};
    return index >= 0 && index < speech->phone_count ? &speech->phones[index] : &SILENCE;
}

static Phoneme phoneme_at(const Speech *speech, int index) {
    return phonetics_phone(speech, index)->phoneme;
}

bool phonetics_is_flap(const Speech *speech, int index) {
    const Phone *phone = phonetics_phone(speech, index), *next = phonetics_phone(speech, index + 1);
    Phoneme before = phoneme_at(speech, index - 1);
    return (phone->phoneme == PH_T || phone->phoneme == PH_D) && !phone->starts_word &&
           (phoneme_is_vowel(before) || before == PH_R) && phoneme_is_vowel(next->phoneme) &&
           (!next->stressed || (next->starts_word && !next->accented));
}

static Phoneme voiceless_stop(Phoneme phoneme) {
    return phoneme == PH_B ? PH_P : phoneme == PH_D ? PH_T : phoneme == PH_G ? PH_K : phoneme;
}

bool phonetics_is_unreleased(const Speech *speech, int index) {
    Phoneme own = voiceless_stop(phoneme_at(speech, index)), next = phoneme_at(speech, index + 1);
    return own == voiceless_stop(next) ||
           (own == PH_T && (next == PH_DH || phoneme_kind(next) == KIND_AFFRICATE ||
                            phoneme_kind(next) == KIND_NASAL));
}

static Posture vowel_posture(const Speech *speech, int index) {
    const Phone *phone = &speech->phones[index], *next = phonetics_phone(speech, index + 1);
    const Vowel *vowel = &VOWELS[phone->phoneme];
    Posture posture = {.rank = RANK_VOWEL, .inner = 0.05, .outer = 0.05};
    posture.voicing = phone->accented ? 0 : phone->stressed ? -1.5 : -3;
    for (int i = 0; i < MOVING_FORMANTS; i++) {
        posture.from[i] = vowel->from[i];
        posture.to[i] = vowel->to[i];
        posture.bandwidths[i] = vowel->bandwidths[i];
    }
    if (next->phoneme == PH_L && next->coda) { // the tongue draws back early
        posture.from[1] = lerp(posture.from[1], 900, phone->phoneme == PH_AX ? 0.6 : 0.05);
        posture.to[1] = lerp(posture.to[1], 900, phone->phoneme == PH_AX ? 0.8 : 0.15);
    }
    if (next->phoneme == PH_R && !next->starts_word) {
        Phoneme like = phone->phoneme == PH_IH ? PH_IY : phone->phoneme == PH_EH ? PH_EY : PH_PAUSE;
        for (int i = 0; like != PH_PAUSE && i < MOVING_FORMANTS; i++) // "near" and "square"
            posture.from[i] = posture.to[i] = lerp(vowel->from[i], VOWELS[like].from[i], 0.6);
        if (phone->phoneme == PH_AO) { // "north"
            posture.from[0] = posture.to[0] = 490;
            posture.from[1] = posture.to[1] = 840;
        }
        posture.to[2] -= 250;
    }
    return posture;
}

// The second formant of the sound that a consonant leans on: the next, or else the one before.
static double neighbouring_frontness(const Speech *speech, int index) {
    Phoneme next = phoneme_at(speech, index + 1), before = phoneme_at(speech, index - 1);
    bool leans_back = speech->phones[index].coda && phoneme_is_vowel(before);
    if (!leans_back && phoneme_is_vowel(next))
        return VOWELS[next].from[1];
    if (!leans_back && phoneme_kind(next) == KIND_APPROXIMANT)
        return CONSONANTS[next].formants[1];
    return phoneme_is_vowel(before) ? VOWELS[before].to[1] : 1500;
}

// The back of the tongue meets the roof further forward beside a front vowel. The cavity before it
// rings at the frequency returned.
static double velar_resonance(const Speech *speech, int index) {
    return clamp(500 + neighbouring_frontness(speech, index) * 0.95, 1250, 2600);
}

static ArticulationPlace place_of(const Speech *speech, int index) {
    static const ArticulationPlace *const PLACES[PHONEME_COUNT] = {
        [PH_P] = &LABIAL,   [PH_B] = &LABIAL,   [PH_M] = &LABIAL,   [PH_F] = &LABIAL,
        [PH_V] = &LABIAL,   [PH_TH] = &DENTAL,  [PH_DH] = &DENTAL,  [PH_S] = &SIBILANT,
        [PH_Z] = &SIBILANT, [PH_SH] = &PALATAL, [PH_ZH] = &PALATAL, [PH_CH] = &PALATAL,
        [PH_JH] = &PALATAL, [PH_K] = &VELAR,    [PH_G] = &VELAR,    [PH_NG] = &VELAR};
    const ArticulationPlace *listed = PLACES[speech->phones[index].phoneme];
    if (listed != &VELAR)
        return listed ? *listed : ALVEOLAR;
    ArticulationPlace place = VELAR; // the second and third formants pinch together
    double resonance = velar_resonance(speech, index);
    place.locus[1] = resonance < 2300 ? resonance : 2300;
    place.locus[2] = resonance < 2100 ? 2200 : resonance + 100;
    place.give[1] = place.give[2] = 0.1;
    return place;
}

static const Consonant *consonant_at(const Speech *speech, int index) {
    const Phone *phone = &speech->phones[index];
    if (phone->phoneme == PH_L && phone->coda)
        return &DARK_L;
    if (phone->phoneme == PH_R && phone->coda)
        return &FINAL_R;
    return phonetics_is_flap(speech, index) ? &FLAP : &CONSONANTS[phone->phoneme];
}

static Posture consonant_posture(const Speech *speech, int index) {
    const Phone *phone = &speech->phones[index];
    const Consonant *consonant = consonant_at(speech, index);
    PhonemeKind kind = phoneme_kind(phone->phoneme);
    ArticulationPlace place = place_of(speech, index);
    Posture posture = {.voicing = consonant->voicing, .inner = 0.02, .outer = place.outer};
    posture.rank = kind == KIND_NASAL       ? RANK_NASAL
                   : kind == KIND_FRICATIVE ? RANK_FRICATIVE
                                            : RANK_STOP;
    for (int i = 0; i < MOVING_FORMANTS; i++) {
        posture.from[i] = posture.to[i] = consonant->formants[i];
        posture.bandwidths[i] = consonant->bandwidths[i];
        posture.locus[i] = kind == KIND_APPROXIMANT ? consonant->formants[i] : place.locus[i];
        posture.give[i] = kind == KIND_APPROXIMANT ? 0.4 : place.give[i];
    }
    if (!phoneme_is_voiced(phone->phoneme) && consonant != &FLAP) {
        posture.give[0] = 0.65; // voicing stops before the jaw has closed
    } else if (kind == KIND_NASAL) {
        posture.locus[0] = 420;
        posture.inner = 0.01;
    } else if (kind == KIND_APPROXIMANT) {
        bool parts_sharply = phone->phoneme == PH_L && !phone->coda;
        posture.rank = RANK_APPROXIMANT;
        posture.inner = parts_sharply ? 0.02 : 0.045;
        posture.outer = parts_sharply ? 0.045 : 0.07;
    }
    return posture;
}

static Posture own_posture(const Speech *speech, int index) {
    return phoneme_is_vowel(speech->phones[index].phoneme) ? vowel_posture(speech, index)
                                                           : consonant_posture(speech, index);
}

Posture phonetics_posture(const Speech *speech, int index) {
    if (phoneme_kind(phoneme_at(speech, index)) < KIND_ASPIRATE)
        return own_posture(speech, index);
    // A breath or a pause has no shape of its own: the mouth is ready for what follows.
    bool anticipates = phoneme_kind(phoneme_at(speech, index + 1)) < KIND_ASPIRATE;
    Posture next = anticipates ? own_posture(speech, index + 1) : (Posture){0};
    Posture posture = {.rank = RANK_NONE, .inner = 0.04, .outer = 0.04};
    for (int i = 0; i < MOVING_FORMANTS; i++) {
        posture.from[i] = posture.to[i] = anticipates ? next.from[i] : VOWELS[PH_AX].from[i];
        posture.bandwidths[i] = anticipates ? next.bandwidths[i] : VOWELS[PH_AX].bandwidths[i];
    }
    return posture;
}

static Turbulence quieter(Turbulence turbulence, double decibels) {
    turbulence.level -= decibels;
    return turbulence;
}

static Turbulence velar_burst(const Speech *speech, int index) {
    double resonance = velar_resonance(speech, index);
    return (Turbulence){-11, {{resonance, 0.2 * resonance, 0}, {4100, 1400, -9}, {400, 600, -9}}};
}

Turbulence phonetics_turbulence(const Speech *speech, int index) {
    Phoneme phoneme = speech->phones[index].phoneme;
    switch (phoneme) {
    case PH_V:
        return quieter(NOISES[PH_F], 4);
    case PH_DH:
        return quieter(NOISES[PH_TH], 8);
    case PH_Z:
        return quieter(NOISES[PH_S], 4);
    case PH_ZH:
    case PH_JH:
        return quieter(NOISES[PH_SH], 4);
    case PH_CH:
        return NOISES[PH_SH];
    case PH_B:
        return quieter(NOISES[PH_P], 2);
    case PH_T:
        return NOISES[phoneme_at(speech, index + 1) == PH_R ? PH_SH : PH_T];
    case PH_D:
        return quieter(NOISES[PH_T], speech->phones[index].coda ? 7 : 2);
    case PH_K:
        return velar_burst(speech, index);
    case PH_G:
        return quieter(velar_burst(speech, index), 1);
    default:
        return NOISES[phoneme];
    }
}

double phonetics_voice_onset(const Speech *speech, int index) {
    static const double ONSETS[PHONEME_COUNT] = {[PH_P] = 0.055, [PH_T] = 0.065, [PH_K] = 0.07,
                                                 [PH_B] = 0.006, [PH_D] = 0.018, [PH_G] = 0.026};
    const Phone *phone = &speech->phones[index];
    double onset = ONSETS[phone->phoneme];
    if (phoneme_is_voiced(phone->phoneme))
        return onset;
    if (phoneme_at(speech, index - 1) == PH_S && !phone->starts_word)
        return 0.3 * onset;
    if (phone->coda)
        return 0.45 * onset;
    return phone->stressed || phone->starts_word ? onset : 0.6 * onset;
}
