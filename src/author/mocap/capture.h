// What a BVH file's numbers mean: where each node is in each row, in the file's axes and units.
#pragma once

#include "author/mocap/bvh_reader.h"
#include "core/math/transform.h"

typedef struct {
    const BvhFile *bvh;
    bool adds_positions; // below the roots, position channels add to the offset
    Vec3 *offsets;       // by node: its place in its parent, in the first row
    double *travel;      // by node: the furthest that it gets from there
} Capture;

Capture capture_study(Arena *arena, const BvhFile *bvh);
// A node in its parent's frame.
Transform capture_local(const Capture *capture, int node, int row);

enum { CAPTURE_REST = -1 }; // in place of a row: the first row's places, with every angle at 0
// Every node, in the world that `frame` leads to from the file's.
void capture_pose(const Capture *capture, int row, const Transform *frame, Transform *nodes);
