// How far the mouth is open through a line.
#pragma once

#include "core/base/arena.h"
#include "film/speech/speech.h"

// From 0, shut, to 1, the widest vowel of a call; and 0 before and after. Its times are the film's,
// for a line whose first sound is at `line->time`.
Curve jaw_curve(Arena *arena, const Line *line, const Speech *speech);
