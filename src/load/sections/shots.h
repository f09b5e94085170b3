// The `shots` and the `camera` of a film.
#pragma once

#include "load/reader.h"

// A film with no shots gets one that shows its actors, which must be loaded.
void load_shots(Reader *reader, const Node *list, const Node *camera);
