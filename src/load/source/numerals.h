// How a number may be spelled.
#pragma once

#include "core/base/arena.h"

#include <stdbool.h>

// Reads the decimal number that starts `text`, and returns its end; or NULL. Its sign may be the
// Unicode minus. It may be too large to be finite.
const char *numeral_read(const char *text, double *value);
// Whether it is digits alone, after any sign.
bool numeral_is_whole(const char *text);
// Whether all of it is a number with `mark`, a point or a comma, before its decimals.
bool numeral_has_mark(const char *text, char mark);
// For a number with a decimal comma: whether it reads as thousands too, as 1,250 does.
bool numeral_may_be_thousands(const char *text);
// Whether it starts as 1,250.5 and 1.250,5 and 1 250 do.
bool numeral_has_groups(const char *text);
// For a number with a decimal comma: the same with a point.
const char *numeral_with_point(Arena *arena, const char *text);
