// When each beat is due. Kept apart from the film, so that measuring cannot see it.
#pragma once

#include "core/base/error.h"

typedef struct {
    const char *name;
    Origin origin;
    double time, tolerance; // seconds
} Beat;

typedef struct {
    const Beat *beats; // in order of time
    int count;
} Score;

// Puts the beats in order.
Score score_sorted(Beat *beats, int count);
// NULL when there is no such beat.
const Beat *score_find(const Score *score, const char *name);
