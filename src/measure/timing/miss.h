// Why a beat missed, and what to do about it.
#pragma once

#include "measure/timing/timing.h"

// `verdict` is one of those of `timing` that are not ok.
const Advice *miss_explain(Arena *arena, const Trace *trace, const Timing *timing,
                           const BeatVerdict *verdict);
