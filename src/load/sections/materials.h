// The `materials` of a film.
#pragma once

#include "load/reader.h"

#define MATERIAL_KINDS "wood paint brass felt glow cord" // in the order of MaterialKind

// Fills the look's materials from `map`, which may be NULL. Returns their names, numbered as in the
// look.
Names load_materials(Reader *reader, const Node *map, Look *look);
