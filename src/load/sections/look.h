// The `materials`, `lights` and `sky` of a film.
#pragma once

#include "load/reader.h"

// Fills the film's look, with defaults for all that `root` leaves out. Returns the materials'
// names, numbered as in the look.
Names load_look(Reader *reader, const Node *root);
