// The `sounds` and `acoustics` of a film.
#pragma once

#include "load/reader.h"

void load_effects(Reader *reader, const Node *root, const Names *actors);
