// trace.json and timing.json.
#pragma once

#include "proof/timing.h"

#include <stdio.h>

void trace_write_json(FILE *stream, const Trace *trace);
void timing_write_json(FILE *stream, const Timing *timing);
