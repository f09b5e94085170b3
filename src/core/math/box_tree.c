// Each node is split at the median along its longest side. The nodes lie in depth-first order, so a
// search needs no stack: it steps into a node, or skips past all that is under it.
#include "core/math/box_tree.h"

#include "core/base/memory.h"

#include <stdlib.h>

typedef struct {
    Aabb box;
    int index; // -1 for a branch
    int end;   // the node after all that are under it
} BoxNode;

struct BoxTree {
    BoxNode *nodes;
    int count;
};

typedef struct {
    double place; // along the axis of a split
    int index;
} PlacedBox;

static int by_place(const void *first, const void *second) {
    const PlacedBox *a = first, *b = second;
    return a->place != b->place ? (a->place > b->place) - (a->place < b->place)
                                : a->index - b->index;
}

// NOLINTNEXTLINE(misc-no-recursion): each call halves the boxes
static void add_node(BoxTree *tree, const Aabb *boxes, PlacedBox *own, int count) {
    BoxNode *node = &tree->nodes[tree->count++];
    *node = (BoxNode){AABB_EMPTY, count == 1 ? own->index : -1, 0};
    Aabb corners = AABB_EMPTY;
    for (int i = 0; i < count; i++) {
        node->box = aabb_join(node->box, boxes[own[i].index]);
        aabb_include(&corners, boxes[own[i].index].low);
    }
    if (count > 1) {
        Vec3 size = vec_sub(corners.high, corners.low);
        int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
        for (int i = 0; i < count; i++)
            own[i].place = vec_component(boxes[own[i].index].low, axis);
        qsort(own, (size_t)count, sizeof *own, by_place);
        add_node(tree, boxes, own, count / 2);
        add_node(tree, boxes, own + count / 2, count - count / 2);
    }
    node->end = tree->count;
}

BoxTree *box_tree_create(const Aabb *boxes, int count) {
    BoxTree *tree = memory_alloc(1, sizeof *tree);
    tree->nodes = memory_alloc(2 * (size_t)count, sizeof *tree->nodes);
    PlacedBox *placed = memory_alloc((size_t)count, sizeof *placed);
    int filled = 0;
    for (int i = 0; i < count; i++)
        if (aabb_meet(&boxes[i], &boxes[i])) // it is not empty, and has no NaN
            placed[filled++].index = i;
    if (filled)
        add_node(tree, boxes, placed, filled);
    free(placed);
    return tree;
}

void box_tree_destroy(BoxTree *tree) {
    if (tree)
        free(tree->nodes);
    free(tree);
}

void box_tree_visit(const BoxTree *tree, const Aabb *box, BoxVisit *visit, void *user) {
    for (int at = 0; at < tree->count;) {
        const BoxNode *node = &tree->nodes[at];
        bool meets = aabb_meet(box, &node->box);
        if (meets && node->index >= 0)
            visit(user, node->index);
        at = meets ? at + 1 : node->end;
    }
}

static void append(void *user, int index) {
    int **end = user;
    *(*end)++ = index;
}

static int rising(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

int box_tree_list(const BoxTree *tree, const Aabb *box, int *found) {
    int *end = found;
    box_tree_visit(tree, box, append, &end);
    qsort(found, (size_t)(end - found), sizeof *found, rising);
    return (int)(end - found);
}
