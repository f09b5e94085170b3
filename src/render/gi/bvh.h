// A bounding volume hierarchy (BVH) of oriented boxes, built by median splits, for tracing probes.
#pragma once

typedef struct {
    float to_local[3][4]; // from a position, in metres
    float size[3];        // half-extents
    float bounds[2][3];   // its least and most position
    float albedo[3];
} BvhBox;

// A branch is followed by its first child. A leaf has a box, and no `second`.
typedef struct {
    float bounds[2][3];
    int second, box;
    int axis; // along which the first child comes first
} BvhNode;

// A tree over 2³¹ boxes is no deeper than this.
enum { BVH_DEPTH = 32 };

// Reorders the boxes, of which there is at least one. Release the result with free().
BvhNode *bvh_create(BvhBox *boxes, int count);
