#include "film/score/score.h"

#include <string.h>

const Beat *score_find(const Score *score, const char *name) {
    for (int i = 0; i < score->count; i++)
        if (!strcmp(score->beats[i].name, name))
            return &score->beats[i];
    return NULL;
}
