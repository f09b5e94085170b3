#include "base/names.h"

#include "base/hash.h"

#include <string.h>

enum { COMPARED_BYTES = 64 };

// The slot that holds `name`, or the empty one where it belongs.
static int *slot_of(const Names *names, const char *name) {
    size_t mask = (size_t)names->slot_count - 1;
    size_t at = hash_text(0, name) & mask;
    while (names->slots[at] && strcmp(names->names[names->slots[at] - 1], name) != 0)
        at = (at + 1) & mask;
    return &names->slots[at];
}

int names_add(Names *names, Arena *arena, const char *name) {
    if (names->count * 2 >= names->slot_count) {
        const char **old = names->names;
        names->slot_count = names->slot_count ? names->slot_count * 2 : 8;
        names->slots = ARENA_NEW(arena, int, names->slot_count);
        names->names = ARENA_NEW(arena, const char *, names->slot_count / 2);
        for (int i = 0; i < names->count; i++) {
            names->names[i] = old[i];
            *slot_of(names, old[i]) = i + 1;
        }
    }
    names->names[names->count] = name;
    *slot_of(names, name) = names->count + 1;
    return names->count++;
}

int names_find(const Names *names, const char *name) {
    return names->count ? *slot_of(names, name) - 1 : -1;
}

static int least(int a, int b) {
    return a < b ? a : b;
}

int names_distance(const char *a, const char *b) {
    int rows = (int)strnlen(a, COMPARED_BYTES), columns = (int)strnlen(b, COMPARED_BYTES);
    int cost[COMPARED_BYTES + 1][COMPARED_BYTES + 1] = {{0}};
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            if (!i || !j) {
                cost[i][j] = i + j;
                continue;
            }
            int best = least(cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]),
                             least(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = least(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

const char *names_nearest(const Names *names, const char *name) {
    const char *nearest = NULL;
    int fewest = COMPARED_BYTES + 1;
    for (int i = 0; i < names->count; i++) {
        int edits = names_distance(name, names->names[i]);
        if (edits < fewest) {
            fewest = edits;
            nearest = names->names[i];
        }
    }
    return nearest;
}
