// Measures and advice in words.
#pragma once

#include "core/base/arena.h"
#include "measure/trace/trace.h"

// "cat", "cat.tail" or "cat.head and 4 other parts"
const char *wording_group(Arena *arena, const Film *film, const bool *pieces);
// Its signal's name. One that is called after the measure, as when it is written in place, is
// described instead: "the top of cat.head".
const char *wording_subject(Arena *arena, const Film *film, const Measure *measure);
// "0.02 m", in the unit of its signal.
const char *wording_amount(Arena *arena, const Film *film, const Measure *measure, double amount);
// What its signal must do by the amount: "rises", "falls" or "moves".
const char *wording_verb(const Measure *measure);
// "after stops, head_top rises by 0.02 m within 0.5 s"
const char *wording_rule(Arena *arena, const Film *film, const Measure *measure);
// "ann.hand_left is hidden behind set.wall"
const char *wording_obscured(Arena *arena, const Film *film, const Signal *signal,
                             Obscured obscured);
