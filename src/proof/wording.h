// A measure in words.
#pragma once

#include "base/arena.h"
#include "film/film.h"

// Its signal's name. One that is called after the measure, as when it is written in place, is
// described instead: "the top of cat.head".
const char *wording_subject(Arena *arena, const Film *film, const Measure *measure);
// "0.02 m", in the unit of its signal.
const char *wording_amount(Arena *arena, const Film *film, const Measure *measure, double amount);
// "after stops, head_top rises by 0.02 m within 0.5 s"
const char *wording_rule(Arena *arena, const Film *film, const Measure *measure);
