// One tree of values laid over another.
#pragma once

#include "load/node.h"

// `base`, which may be NULL, with `changes` laid over it: maps merge, and anything else replaces.
// A blank leaves a map as it is.
Node *overlay(Arena *arena, const Node *base, Node *changes);
// A map without what was written in the baked file, at any depth.
Node *overlay_without_baked(Arena *arena, const Node *map);
