// The `signals`, `measures` and `invariants` of a film.
#pragma once

#include "load/reader.h"

// `actors` names the film's actors, which must be loaded.
void load_measures(Reader *reader, const Node *root, const Names *actors);
