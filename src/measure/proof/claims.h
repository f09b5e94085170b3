// Measurements held against their limits.
#pragma once

#include "measure/proof/proof.h"

// Fills the claims of a proof whose measurements are made.
void claims_make(Arena *arena, Proof *proof);
