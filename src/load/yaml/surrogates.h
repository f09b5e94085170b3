// JSON escapes a character beyond U+FFFF as a UTF-16 surrogate pair, which libyaml refuses. It is
// given YAML's own escape instead, padded with \0 so that everything keeps its place.
#pragma once

#include "load/source/source.h"

// A copy of the text with every pair masked, in quotes or not. Release with free().
char *surrogates_mask(SourceText source);
// Each mends, in place, a scalar that libyaml has read from that copy.

// For one in double quotes. Returns its new length.
size_t surrogates_drop_padding(char *value, size_t length);
// For any other, in which a backslash is plain text. `start` and `end` bound it in the source.
void surrogates_unmask(char *value, size_t length, const char *start, const char *end);
