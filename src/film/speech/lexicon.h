// The words whose phonemes do not come from flite: a line's own, and noises such as "hmm".
#pragma once

#include "film/model/audio.h"

#include <stddef.h>

// The length of `word` without a closing "'s".
size_t lexicon_stem_length(const char *word);
// The phonemes of `word`, which is from spelling_next_word(), in the form of a Pronunciation's.
// Release with free(). NULL for a word that is left to flite.
char *lexicon_find(Pronunciations own, const char *word);
