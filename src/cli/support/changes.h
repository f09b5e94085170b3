// Printing what differs from an earlier review, on standard output.
#pragma once

#include "review/site/comparison.h"

void changes_print(Arena *arena, const Comparison *comparison, const char *earlier_folder);
