#include "render/gi/internal.h"

#include "core/base/memory.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    float key;
    int index;
} Rank;

static int compare_ranks(const void *left, const void *right) {
    const Rank *a = left, *b = right;
    return a->key != b->key ? (a->key < b->key ? -1 : 1) : a->index - b->index;
}

static void sort_boxes(BvhBox *boxes, int count, int side, int axis) {
    Rank *ranks = memory_alloc((size_t)count, sizeof *ranks);
    BvhBox *before = memory_alloc((size_t)count, sizeof *before);
    memcpy(before, boxes, (size_t)count * sizeof *before);
    for (int i = 0; i < count; i++)
        ranks[i] = (Rank){boxes[i].bounds[side][axis], i};
    qsort(ranks, (size_t)count, sizeof *ranks, compare_ranks);
    for (int i = 0; i < count; i++)
        boxes[i] = before[ranks[i].index];
    free(before);
    free(ranks);
}

// Bounds the boxes, and sorts them by whichever of their six bounds varies most. That parts large
// boxes from small ones, as well as left from right.
static BvhNode make_node(BvhBox *boxes, int count) {
    BvhNode node = {0};
    float widest = -1;
    int best_side = 0;
    for (int k = 0; k < 6; k++) {
        int side = k / 3, axis = k % 3;
        float least = INFINITY, most = -INFINITY;
        for (int i = 0; i < count; i++) {
            least = fminf(least, boxes[i].bounds[side][axis]);
            most = fmaxf(most, boxes[i].bounds[side][axis]);
        }
        node.bounds[side][axis] = side ? most : least;
        if (most - least > widest) {
            widest = most - least;
            best_side = side;
            node.axis = axis;
        }
    }
    sort_boxes(boxes, count, best_side, node.axis);
    return node;
}

BvhNode *bvh_create(BvhBox *boxes, int count) {
    assert(count > 0);
    typedef struct {
        int node, first, count;
    } Pending;
    BvhNode *nodes = memory_alloc(2 * (size_t)count, sizeof *nodes);
    Pending stack[BVH_DEPTH + 1] = {{0, 0, count}};
    for (int depth = 1; depth > 0;) {
        Pending at = stack[--depth];
        BvhNode *node = &nodes[at.node];
        *node = make_node(boxes + at.first, at.count);
        node->box = at.first;
        if (at.count == 1)
            continue;
        int half = at.count / 2;
        node->second = at.node + 2 * half;
        stack[depth++] = (Pending){node->second, at.first + half, at.count - half};
        stack[depth++] = (Pending){at.node + 1, at.first, half};
    }
    return nodes;
}
