// Reading UTF-8.
#pragma once

#include <stdint.h>

enum { UTF8_REPLACEMENT = 0xfffd };

// Returns the character at `*text`, which is not at its end, and steps past it. A byte that starts
// no well-formed character is read alone, as UTF8_REPLACEMENT.
uint32_t utf8_next(const char **text);
