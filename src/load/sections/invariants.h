// What must hold of a film's signals.
#pragma once

#include "load/reader.h"

// The film's signals and measures must be loaded.
void load_invariants(Reader *reader, const Node *map, const Names *signals, const Names *measures);
