// The `waves` of a rig.
#pragma once

#include "load/reader.h"

// The rig's controls, poses and gaits must be loaded.
void load_waves(Reader *reader, const Node *map, const Names *gaits, Rig *rig);
