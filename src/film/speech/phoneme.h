// The phonemes of American English, by their ARPAbet names.
#pragma once

#include <stdbool.h>

// Grouped by kind, in the order of PhonemeKind.
// clang-format off
typedef enum {
    PH_IY, PH_IH, PH_EY, PH_EH, PH_AE, PH_AA, PH_AO, PH_AH,
    PH_OW, PH_UH, PH_UW, PH_ER, PH_AY, PH_AW, PH_OY, PH_AX,
    PH_W, PH_Y, PH_R, PH_L,
    PH_M, PH_N, PH_NG,
    PH_F, PH_TH, PH_S, PH_SH, PH_V, PH_DH, PH_Z, PH_ZH,
    PH_CH, PH_JH,
    PH_P, PH_T, PH_K, PH_B, PH_D, PH_G,
    PH_HH,
    PH_PAUSE,
    PHONEME_COUNT
} Phoneme;
// clang-format on

typedef enum {
    KIND_VOWEL,
    KIND_APPROXIMANT,
    KIND_NASAL,
    KIND_FRICATIVE,
    KIND_AFFRICATE,
    KIND_STOP,
    KIND_ASPIRATE,
    KIND_PAUSE
} PhonemeKind;

// In lower case; a pause is "pau".
const char *phoneme_name(Phoneme phoneme);
// False when no phoneme has that name.
bool phoneme_find(const char *name, Phoneme *phoneme);
PhonemeKind phoneme_kind(Phoneme phoneme);
bool phoneme_is_voiced(Phoneme phoneme);

static inline bool phoneme_is_vowel(Phoneme phoneme) {
    return phoneme_kind(phoneme) == KIND_VOWEL;
}

// A vowel, an approximant or a nasal.
static inline bool phoneme_is_sonorant(Phoneme phoneme) {
    return phoneme_kind(phoneme) <= KIND_NASAL;
}
