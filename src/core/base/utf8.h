// Unicode text in UTF-8, through utf8proc. Nothing here depends on the locale.
#pragma once

#include "core/base/arena.h"

#include <stdbool.h>
#include <stdint.h>

enum { UTF8_REPLACEMENT = 0xfffd };

// Returns the character at `*text` and steps past it. A byte that starts no well-formed character
// is read alone, as UTF8_REPLACEMENT.
uint32_t utf8_next(const char **text);
// The bytes in the character at `text`, or 0 when they are not well formed.
int utf8_length(const char *text);
bool utf8_is_valid(const char *text);
// Whether it steers a terminal, breaks a line, or overrides the direction of what follows.
bool utf8_is_control(uint32_t character);
// The letter without its accents, by canonical decomposition. Any other character is kept.
uint32_t utf8_base_letter(uint32_t character);
// In a terminal's columns.
int utf8_width(const char *text);

// Both may return `text` itself, and do when it is ill formed or far longer than a name.

// Normalization Form C, in which names are kept and compared. Accepts NULL.
const char *utf8_nfc(Arena *arena, const char *text);
// Case folding, for caseless matching. The result is in NFC too.
const char *utf8_fold(Arena *arena, const char *text);
