// The `proof` section of a film.
#pragma once

#include "load/reader.h"

// `actors` names the film's actors, which must be loaded.
void load_standards(Reader *reader, const Node *node, const Names *actors);
