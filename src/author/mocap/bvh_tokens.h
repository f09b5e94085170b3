// The words of a BVH file, and where each stands.
#pragma once

#include "core/base/report.h"

typedef struct {
    const char *text; // not terminated
    size_t length;    // 0 at the end of a line or of the file
    Origin origin;
} Word;

typedef struct {
    const char *at, *end, *line_start;
    const char *path;
    int line;
    Arena *arena;
    Report *report;
} Words;

// The next word of this line. A brace is a word by itself, and so is what ends in a colon.
Word words_in_line(Words *words);
Word words_next(Words *words);
// The rest of the line, up to any opening brace, without the blanks round it.
Word words_name(Words *words);

// Whatever its case. `keyword` is in lower case.
bool word_is(Word word, const char *keyword);
// A decimal number, in any locale. NaN and infinity, as C libraries print them, give NAN.
bool word_number(Word word, double *value);
// Reports that `wanted` should stand where `found` does. Returns false.
bool words_refuse(Words *words, Word found, const char *wanted);
