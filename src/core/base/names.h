// Names numbered in the order they were added, found in constant time.
#pragma once

#include "core/base/arena.h"

// Starts zeroed. It keeps the pointers it is given, not copies.
typedef struct {
    const char **names;
    int count;
    int *slots; // open addressing: 1 + the index of a name, or 0
    int slot_count;
} Names;

// Returns the new name's index. The name must not be there already.
int names_add(Names *names, Arena *arena, const char *name);
// The index of `name`, which is added if it is new.
int names_intern(Names *names, Arena *arena, const char *name);
// The index of `name`, or -1.
int names_find(const Names *names, const char *name);
// Edits between two names, a swap of neighbours counting as one.
int names_distance(const char *a, const char *b);
// The name that `name` is most likely a slip for, or NULL when there are none.
const char *names_nearest(const Names *names, const char *name);

// Lists of words with single spaces between, such as "kind color".

// The place of `word` in the list, or -1.
int words_index(const char *words, const char *word);
Names words_split(Arena *arena, const char *words);
