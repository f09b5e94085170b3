#include "film/score/score.h"

#include <stdlib.h>
#include <string.h>

static int compare_beats(const void *first, const void *second) {
    const Beat *a = first, *b = second;
    return a->time != b->time ? (a->time < b->time ? -1 : 1) : strcmp(a->name, b->name);
}

Score score_sorted(Beat *beats, int count) {
    qsort(beats, (size_t)count, sizeof *beats, compare_beats);
    return (Score){beats, count};
}

const Beat *score_find(const Score *score, const char *name) {
    for (int i = 0; i < score->count; i++)
        if (!strcmp(score->beats[i].name, name))
            return &score->beats[i];
    return NULL;
}
