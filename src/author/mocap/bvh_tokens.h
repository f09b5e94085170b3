// The words of a BVH file, and where each stands.
#pragma once

#include "core/base/report.h"

typedef struct {
    const char *text; // not terminated
    size_t length;    // 0 at the end of a line or of the file
    Origin origin;
} BvhToken;

typedef struct {
    const char *at, *end, *line_start;
    const char *path;
    int line;
    Arena *arena;
    Report *report;
} BvhTokens;

// The next word of this line. A brace is a word by itself, and so is what ends in a colon.
BvhToken words_in_line(BvhTokens *words);
BvhToken words_next(BvhTokens *words);
// The rest of the line, up to any opening brace, without the blanks round it.
BvhToken words_name(BvhTokens *words);

// Whatever its case. `keyword` is in lower case.
bool word_is(BvhToken word, const char *keyword);
// A decimal number, in any locale. NaN and infinity, as C libraries print them, give NAN.
bool word_number(BvhToken word, double *value);
// Reports that `wanted` should stand where `found` does. Returns false.
bool words_refuse(BvhTokens *words, BvhToken found, const char *wanted);
