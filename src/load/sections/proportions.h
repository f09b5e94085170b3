// A rig's `proportions` and `limbs`: the same figure in another build.
#pragma once

#include "load/reader.h"

// Reshapes a loaded rig as its text says. Without `proportions`, it changes nothing.
void load_proportions(Reader *reader, const Node *node, Rig *rig);
