// Measuring a film for a command, and printing the verdict on standard output.
#pragma once

#include "cli/support/session.h"
#include "measure/proof/proof.h"

// Traces the film on the session's stage, showing progress.
Trace *verdict_trace(const Session *session);

void verdict_print_timing(const Film *film, const Timing *timing);
// How many checks of each topic hold, and each one that fails.
void verdict_print_proof(const Proof *proof);
