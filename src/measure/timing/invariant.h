// Whether one invariant holds.
#pragma once

#include "measure/timing/timing.h"

// The beats of `timing` must be judged.
InvariantVerdict invariant_judge(Arena *arena, const Trace *trace, const Timing *timing,
                                 const Invariant *invariant);
