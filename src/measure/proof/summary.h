// A proof for people to read: in a few sentences, and as Markdown tables.
#pragma once

#include "measure/proof/proof.h"

#include <stdio.h>

enum { MOST_SUMMARY_LINES = 4 };

// Its text is plain, and may hold a user's names.
typedef struct {
    const char *lines[MOST_SUMMARY_LINES];
    int count;
} Summary;

Summary proof_summarize(Arena *arena, const Proof *proof);

// The README's first line, by which it can be told from one that a person wrote.
#define PROOF_README_MARK "<!-- Written by `dowel proof`, which replaces it. -->\n"

void proof_write_readme(FILE *stream, const Proof *proof);
