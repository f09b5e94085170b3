#include "core/base/names.h"

#include "core/base/hash.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { COMPARED_BYTES = 64 };

// Linear probing: the slot that holds `name`, or the empty one where it belongs.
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
    int *slot = slot_of(names, name);
    assert(!*slot);
    *slot = names->count + 1;
    return names->count++;
}

int names_intern(Names *names, Arena *arena, const char *name) {
    int index = names_find(names, name);
    return index < 0 ? names_add(names, arena, name) : index;
}

int names_find(const Names *names, const char *name) {
    return names->count ? *slot_of(names, name) - 1 : -1;
}

static int least(int a, int b) {
    return a < b ? a : b;
}

// The Damerau-Levenshtein distance (optimal string alignment), or `bound` once it cannot be less.
static int distance_below(const char *a, const char *b, int bound) {
    int rows = (int)strnlen(a, COMPARED_BYTES), columns = (int)strnlen(b, COMPARED_BYTES);
    if (abs(rows - columns) >= bound)
        return bound;
    int costs[3][COMPARED_BYTES + 1] = {{0}}; // the last three rows
    for (int j = 0; j <= columns; j++)
        costs[0][j] = j;
    for (int i = 1; i <= rows; i++) {
        int *row = costs[i % 3];
        const int *above = costs[(i + 2) % 3], *two_above = costs[(i + 1) % 3];
        int lowest = row[0] = i;
        for (int j = 1; j <= columns; j++) {
            row[j] = least(above[j - 1] + (a[i - 1] != b[j - 1]), least(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = least(row[j], two_above[j - 2] + 1);
            lowest = least(lowest, row[j]);
        }
        if (lowest >= bound)
            return bound;
    }
    return costs[rows % 3][columns];
}

int names_distance(const char *a, const char *b) {
    return distance_below(a, b, COMPARED_BYTES + 1);
}

const char *names_nearest(const Names *names, const char *name) {
    const char *nearest = NULL;
    int fewest = COMPARED_BYTES + 1;
    for (int i = 0; i < names->count; i++) {
        int edits = distance_below(name, names->names[i], fewest);
        if (edits < fewest) {
            fewest = edits;
            nearest = names->names[i];
        }
    }
    return nearest;
}

int words_index(const char *words, const char *word) {
    size_t length = strlen(word);
    for (int index = 0; *words; index++) {
        size_t span = strcspn(words, " ");
        if (span == length && !strncmp(words, word, length))
            return index;
        words += span + (words[span] == ' ');
    }
    return -1;
}

Names words_split(Arena *arena, const char *words) {
    Names names = {0};
    while (*words) {
        size_t span = strcspn(words, " ");
        names_add(&names, arena, arena_text(arena, words, span));
        words += span + (words[span] == ' ');
    }
    return names;
}
