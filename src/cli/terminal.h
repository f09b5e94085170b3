// Printing a user's text so that a terminal shows it, and does not obey it.
#pragma once

#include "base/arena.h"

#include <stdio.h>

// With each control character written as an escape, such as \n or \x1b.
const char *terminal_plain(Arena *arena, const char *text);
// Prints a message and a line break. The message may have lines of its own, but no other control.
void terminal_print_message(FILE *stream, const char *message);

// The columns that plain text fills.
int terminal_width(const char *text);
// Plain text, with spaces after it to fill `width` columns.
const char *terminal_pad(Arena *arena, const char *text, int width);
