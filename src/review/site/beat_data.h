// The beats of data/film.js, and the signals that they were measured on.
#pragma once

#include "core/base/json.h"
#include "measure/timing/timing.h"

// Writes the fields `beats`, `signals` and `invariants`.
void beat_data_write(Json *json, Arena *arena, const Trace *trace, const Timing *timing);
