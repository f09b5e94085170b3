// Printing what differs from an earlier review, on standard output.
#pragma once

#include "review/comparison.h"

void changes_print(const Comparison *comparison, const char *earlier_folder);
