// Lists of words with single spaces between, such as "kind color".
#pragma once

#include "base/names.h"

// The place of `word` in the list, or -1.
int words_index(const char *words, const char *word);
Names words_split(Arena *arena, const char *words);
