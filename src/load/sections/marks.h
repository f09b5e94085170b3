// The `marks` of a part.
#pragma once

#include "load/reader.h"

// Gives `part`, which is already placed, the marks in `map`. The film's materials must be loaded.
void load_marks(Reader *reader, const Node *map, const Names *materials, Part *part);
