// Printing a user's text so that a terminal shows it, and does not obey it.
#pragma once

#include "core/base/arena.h"

#include <stdio.h>

// With each control character written as an escape, such as \n or \x1b.
const char *terminal_plain(Arena *arena, const char *text);
// Prints it so, and a line break.
void terminal_print_line(FILE *stream, const char *text);
// The same, for a message that may have lines of its own.
void terminal_print_message(FILE *stream, const char *message);

// The columns that plain text fills.
int terminal_width(const char *text);
// Plain text, with spaces after it to fill `width` columns.
const char *terminal_pad(Arena *arena, const char *text, int width);
