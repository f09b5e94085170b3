// Characters that word processors and web pages put in the place of plain ones.
#pragma once

#include "core/base/arena.h"

typedef enum {
    LOOKALIKE_QUOTE = 1,
    LOOKALIKE_SPACE = 2, // or a character that is not seen at all
    LOOKALIKE_DASH = 4,
    LOOKALIKE_STOP = 8, // a colon or a comma
    LOOKALIKE_ANY = 15,
} LookalikeKinds;

// "cause; fix" if `text` starts with one of those kinds, or else NULL.
const char *lookalike_at(Arena *arena, const char *text, unsigned kinds);
// The same for the first one anywhere in `text`.
const char *lookalike_in(Arena *arena, const char *text, unsigned kinds);
// The same for a name that opens with a curly quote or hides an odd space.
const char *lookalike_in_name(Arena *arena, const char *name);
