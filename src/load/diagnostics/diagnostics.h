// Help for a writer who has made a mistake.
#pragma once

#include "load/yaml/yaml.h"

// suggestions.c: What a writer most likely meant by a key, a name or a value that the format does
// not know.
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

// key_hints.c: Keys that people bring from other tools, or put at the wrong depth, and what to
// write instead.
typedef struct {
    const char *guesses; // with spaces between
    const char *place;   // a key that is known wherever this applies
    // NULL when the guess is only another word for `place`.
    const char *advice;
    const char *supplies; // a key that following the advice would give; or NULL
} KeyHint;

// The first that fits counts. Ends with a zeroed one.
extern const KeyHint KEY_HINTS[];

// unread.c: Text that a mistake has kept from being read. A name that it may define is not reported
// as unknown, since that would only be the same mistake again.

// Starts zeroed.
typedef struct {
    Names words;
    bool anything; // some of it could not even be seen
} Unread;

// A map or a list, with all that it holds. A scalar defines nothing.
void unread_add_node(Unread *unread, Arena *arena, const Node *node);
// A file that is missing, or is not YAML.
void unread_add_file(Unread *unread, Arena *arena, const char *path);
bool unread_may_define(const Unread *unread, Arena *arena, const char *name);
