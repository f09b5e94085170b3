// Keys that people bring from other tools, or put at the wrong depth, and what to write instead.
#pragma once

typedef struct {
    const char *guesses; // with spaces between
    const char *place;   // a key that is known wherever this applies
    // NULL when the guess is only another word for `place`.
    const char *advice;
    const char *supplies; // a key that following the advice would give; or NULL
} KeyHint;

// The first that fits counts. Ends with a zeroed one.
extern const KeyHint KEY_HINTS[];
