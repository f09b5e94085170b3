// Slips of typing that are good YAML, but mean something else. Each function returns
// "cause; fix", or NULL for no slip.
#pragma once

#include "load/yaml/node.h"

// In a scalar without quotes. `after` is the file's text that follows it.
const char *slip_in_scalar(Arena *arena, const Node *scalar, const char *after);
// In a member's key that has no quotes.
const char *slip_in_key(Arena *arena, const Node *member);
// A decimal comma that has split a number between two items of a list or a map. Sets its origin.
const char *slip_among_items(Arena *arena, const Node *collection, Origin *origin);
// In a value that is being refused.
const char *slip_in_value(Arena *arena, const Node *node);

// Whether it is words cut short by a number sign, as `Take #2` is.
bool slip_cuts_text(const Node *scalar, const char *after);

// If `text` starts with a colour of `digits` digits, which YAML has read as a comment.
const char *slip_of_color(Arena *arena, const char *text, size_t digits);
// If `text` starts as `key:value` does, or with a full-width colon after the key.
const char *slip_of_colon(Arena *arena, const char *text);
// If `text` starts as a list's item does, but with another dash.
const char *slip_of_dash(Arena *arena, const char *text);
