
#include "core/base/memory.h"
#include "film/speech/speech.h"

#include <string.h>

// A doubled phoneme is held for longer.
static const Pronunciation BUILT_IN[] = {
    {"hm", "hh m m"},      {"hmm", "hh m m"}, {"mm", "m m"},        {"mmm", "m m m"},
    {"mhm", "m m hh m m"}, {"sh", "sh sh"},   {"shh", "sh sh"},     {"psst", "p s s t"},
    {"pst", "p s t"},      {"br", "b er1"},   {"brr", "b er1"},     {"gr", "g er1"},
    {"grr", "g er1"},      {"zzz", "z z z"},  {"tsk", "t ih1 s k"}, {"ms", "m ih1 z"}};

size_t lexicon_stem_length(const char *word) {
    size_t length = strlen(word);
    return length > 2 && strcmp(word + length - 2, "'s") == 0 ? length - 2 : length;
}

static const char *look_up(Pronunciations list, const char *word, size_t length) {
    for (int i = 0; i < list.count; i++)
        if (strncmp(list.items[i].word, word, length) == 0 && !list.items[i].word[length])
            return list.items[i].phonemes;
    return NULL;
}

static const char *possessive_ending(const char *phonemes) {
    const char *space = strrchr(phonemes, ' ');
    Phoneme last;
    if (!phoneme_find(space ? space + 1 : phonemes, &last)) // a vowel, with its stress
        return " z";
    if (last == PH_S || last == PH_SH || (last >= PH_Z && last <= PH_JH))
        return " ih0 z";
    return phoneme_is_voiced(last) ? " z" : " s";
}

char *lexicon_find(Pronunciations own, const char *word) {
    const char *phonemes = look_up(own, word, strlen(word)), *ending = "";
    if (!phonemes) {
        phonemes = look_up(own, word, lexicon_stem_length(word));
        ending = phonemes ? possessive_ending(phonemes) : "";
    }
    if (!phonemes)
        phonemes = look_up((Pronunciations){BUILT_IN, COUNT_OF(BUILT_IN)}, word, strlen(word));
    if (!phonemes)
        return NULL;
    char *whole = memory_alloc(strlen(phonemes) + strlen(ending) + 1, 1);
    stpcpy(stpcpy(whole, phonemes), ending);
    return whole;
}

static const char *const NAMES[PHONEME_COUNT] = {
    "iy", "ih", "ey", "eh", "ae", "aa", "ao", "ah", "ow", "uh", "uw", "er", "ay", "aw",
    "oy", "ax", "w",  "y",  "r",  "l",  "m",  "n",  "ng", "f",  "th", "s",  "sh", "v",
    "dh", "z",  "zh", "ch", "jh", "p",  "t",  "k",  "b",  "d",  "g",  "hh", "pau"};

const char *phoneme_name(Phoneme phoneme) {
    return NAMES[phoneme];
}

bool phoneme_find(const char *name, Phoneme *phoneme) {
    for (int i = 0; i < PHONEME_COUNT; i++) {
        if (strcmp(name, NAMES[i]) == 0) {
            *phoneme = (Phoneme)i;
            return true;
        }
    }
    return false;
}

PhonemeKind phoneme_kind(Phoneme phoneme) {
    static const Phoneme LAST_OF_KIND[] = {PH_AX, PH_L, PH_NG, PH_ZH, PH_JH, PH_G, PH_HH, PH_PAUSE};
    int kind = KIND_VOWEL;
    while (kind < KIND_PAUSE && phoneme > LAST_OF_KIND[kind])
        kind++;
    return (PhonemeKind)kind;
}

bool phoneme_is_voiced(Phoneme phoneme) {
    return phoneme_is_sonorant(phoneme) || (phoneme >= PH_V && phoneme <= PH_ZH) ||
           phoneme == PH_JH || (phoneme >= PH_B && phoneme <= PH_G);
}
