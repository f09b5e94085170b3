// trace.json and timing.json.
#pragma once

#include "core/base/json.h"
#include "measure/timing/timing.h"

#include <stdio.h>

void trace_write_json(FILE *stream, const Trace *trace);
void timing_write_json(FILE *stream, const Timing *timing);
// One value of a signal: a number, a list of as many as it is wide, or null.
void signal_write_json(Json *json, const char *key, const Signal *signal, Vec3 value, int decimals);
// Its field `invariants`, in an open object.
void timing_write_invariants(Json *json, const Timing *timing);
