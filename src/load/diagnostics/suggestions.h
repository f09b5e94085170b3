// What a writer most likely meant by a key, a name or a value that the format does not know.
#pragma once

#include "load/yaml/node.h"

typedef struct {
    const char *meant;  // the known key that it stands for, or NULL
    bool same_value;    // its value would suit that key as it is
    const char *advice; // to follow "unknown key 'x'; "
} Suggestion;

// `known` is the keys of its place, a list such as "kind color".
Suggestion suggest_key(Arena *arena, const char *known, const char *key);
// The one of `words`, a list such as "wood paint", that `word` stands for; or NULL.
const char *suggest_word(Arena *arena, const char *words, const char *word);
// What to write for `name`, which `names` lacks. `what` is its kind, such as "joint", and `root`
// the whole film.
const char *suggest_name(Arena *arena, const Node *root, const Names *names, const char *name,
                         const char *what);
// Advice, starting "; ", on a value that is not the number or colour asked for; or "".
const char *suggest_value(Arena *arena, const Node *node);
