// A broad phase: a bounding volume hierarchy that finds which of many boxes meet another.
#pragma once

#include "core/math/aabb.h"

typedef struct BoxTree BoxTree;

// It copies the boxes. Any number of threads may then search it.
BoxTree *box_tree_create(const Aabb *boxes, int count);
// `tree` may be NULL.
void box_tree_destroy(BoxTree *tree);

typedef void BoxVisit(void *user, int index);

// Visits each box for which aabb_meet() holds, in no order that means anything.
void box_tree_visit(const BoxTree *tree, const Aabb *box, BoxVisit *visit, void *user);
// Lists the same boxes in rising order, and returns how many they are. `found` has room for all.
int box_tree_list(const BoxTree *tree, const Aabb *box, int *found);
