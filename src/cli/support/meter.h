// Shows on standard error how long work is getting on: a bar with the time left on a terminal,
// plain lines elsewhere, and nothing with --quiet.
#pragma once

#include "cli/support/options.h"
#include "core/base/progress.h"

typedef struct Meter Meter;

// `label` says what is being done, as in "Rendering". Nothing shows until the first frame is done.
Meter *meter_start(const Options *options, const char *label, int frame_count);
Progress meter_progress(Meter *meter);
// Clears the bar and frees the meter. Returns the seconds since the start.
double meter_finish(Meter *meter);
