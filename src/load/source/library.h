// The figures that any film can include by name: the files of figures/, as they were when Dowel
// was built.
#pragma once

#include "core/base/arena.h"

// The text of the figure called `name`, terminated; NULL when there is none.
const char *library_text(const char *name);
// Steps from NULL to the first figure's name, and from each to the next. NULL after the last.
const char *library_next(const char *name);
// Every name, as "<a>, <b>".
const char *library_list(Arena *arena);
