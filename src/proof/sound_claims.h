// The soundtrack's measurements held against their limits.
#pragma once

#include "proof/ledger.h"

void claim_sound(Ledger *ledger);
