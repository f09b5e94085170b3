// The `rigs` of a film.
#pragma once

#include "load/reader.h"

typedef struct {
    const Rig *items;
    Names names; // numbered as the items
} Rigs;

Rigs load_rigs(Reader *reader, const Node *map, const Names *materials);
