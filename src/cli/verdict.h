// What was measured, as tables on standard output.
#pragma once

#include "proof/timing.h"

void verdict_print_timing(const Film *film, const Timing *timing);
