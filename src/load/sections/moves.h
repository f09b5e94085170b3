// The named ways in which a rig moves: its controls, poses, gaits and waves.
#pragma once

#include "load/reader.h"

// Also names the rig's channels. Its joints and feet must be loaded.
void load_moves(Reader *reader, const Node *node, Rig *rig);
