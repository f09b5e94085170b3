// The `actors` and the `set` of a film, and the pieces that they are drawn from.
#pragma once

#include "load/rigs.h"

// Returns the actors' names, in order.
Names load_actors(Reader *reader, const Node *root, const Rigs *rigs, const Names *materials);
