// Reading UTF-8.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { UTF8_REPLACEMENT = 0xfffd };

// Returns the character at `*text`, which is not at its end, and steps past it. A byte that starts
// no well-formed character is read alone, as UTF8_REPLACEMENT.
uint32_t utf8_next(const char **text);
// The bytes in the character at `text`, or 0 when they are not well formed.
int utf8_length(const char *text);
// Whether it steers a terminal, breaks a line, or overrides the direction of what follows.
bool utf8_is_control(uint32_t character);
