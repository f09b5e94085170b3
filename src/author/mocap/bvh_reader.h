// A BVH file, read from memory: a skeleton, and a row of numbers for each frame.
#pragma once

#include "core/base/report.h"
#include "core/math/vec.h"

typedef enum { BVH_X, BVH_Y, BVH_Z, BVH_TURN_X, BVH_TURN_Y, BVH_TURN_Z, BVH_KINDS } BvhChannel;

// A joint, or an End Site.
typedef struct {
    const char *name; // unique, of letters, digits and _
    int parent;       // -1 for a root
    int end;          // its descendants are the nodes after it and before this one
    bool is_end_site; // it has no channels and no children
    Vec3 offset;
    BvhChannel channels[BVH_KINDS]; // as declared
    int channel_count, first_column;
} BvhJoint;

typedef struct {
    BvhJoint *nodes;
    int node_count, column_count, row_count;
    double frame_time; // s
    double *values;    // row by row, each within LIMIT_MAGNITUDE
} BvhFile;

// `bytes` has no byte-order mark, and need not be terminated. `path` is only for messages.
// Motion that is cut off or miscounted is a warning, as long as one row is whole. False when
// `report` gains a mistake.
bool bvh_read(BvhFile *bvh, Arena *arena, const char *bytes, size_t size, const char *path,
              Report *report);

static inline bool bvh_is_within(const BvhFile *bvh, int node, int ancestor) {
    return ancestor >= 0 && node >= ancestor && node < bvh->nodes[ancestor].end;
}
