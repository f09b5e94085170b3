// Written English, reduced to what the pronouncing dictionary can be trusted with.
#pragma once

#include "core/base/error.h"
#include "core/base/limits.h"

// UTF-8 as ASCII words and punctuation: accents are dropped, and symbols that stand for a word are
// spelt out. Release with free(). NULL when the text is too long or has a character with no
// reading.
char *spelling_make_plain(const char *text, Error *error);
// Reads the next word of a plain text, in lower case and without the marks around it, and moves
// `*at` past it. False when there is none left.
bool spelling_next_word(const char **at, char word[LIMIT_WORD_LETTERS + 1]);
