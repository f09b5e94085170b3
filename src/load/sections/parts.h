// The parts of a rig, or of the set.
#pragma once

#include "load/reader.h"

typedef struct {
    const Part *items;
    Names names; // numbered as the items
} Parts;

// `joints` is NULL for the set.
Parts load_parts(Reader *reader, const Node *map, const Names *joints, const Names *materials);
// The `joint` that a part or a point hangs from: the root when none is given.
int read_joint(Reader *reader, const Node *owner, const Names *joints);
