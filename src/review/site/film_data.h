// data/film.js: all that the page's timeline and panels show.
#pragma once

#include "measure/proof/proof.h"
#include "review/site/comparison.h"

typedef struct {
    const Trace *trace;
    const Proof *proof;
    const Manifest *manifest;
    const Comparison *comparison; // or NULL
} Findings;

// False when a line cannot be spoken.
bool film_data_write(FILE *stream, Arena *arena, const Findings *findings, Error *error);
