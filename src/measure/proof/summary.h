// A proof in a few sentences: how many checks hold, and what they leave out.
#pragma once

#include "measure/proof/proof.h"

enum { MOST_SUMMARY_LINES = 4 };

// Its text is plain, and may hold a user's names.
typedef struct {
    const char *lines[MOST_SUMMARY_LINES];
    int count;
} Summary;

Summary proof_summarize(Arena *arena, const Proof *proof);
