// What the targets for lists of markers share.
#pragma once

#include "fuzz/target.h"

// Saves `input` under that name, and gives it as the score to films with each kind of clock.
Outcome scores_try(const char *name, Input input);
