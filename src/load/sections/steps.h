// An actor's footsteps, which `dowel bake` turns into keys.
#pragma once

#include "load/reader.h"

// `map` gives a list of steps for each foot.
void load_steps(Reader *reader, const Node *map, Actor *actor);
