// A film as glTF's tree of nodes, and the state of each node at a moment.
#pragma once

#include "film/pose/pose.h"

typedef enum {
    BRANCH_SET,
    BRANCH_ACTOR,
    BRANCH_JOINT,
    BRANCH_PART,
    BRANCH_POINT,
    BRANCH_CAMERA,
    BRANCH_LIGHT
} BranchKind;

// One node.
typedef struct {
    BranchKind kind;
    const char *name;
    int actor;                  // of an actor, a joint or a point
    int item;                   // its joint or point in the rig, or its piece, shot or light
    int slot;                   // a camera's or a light's place in glTF's list of them
    int first_frame, end_frame; // in which it is in use
    int parent, first_child, next_sibling; // -1 for none
} Branch;

typedef struct {
    const Film *film;
    int first_frame, end_frame;
    Branch *branches; // parents first
    int count;
} Tree;

// What may change with time. Angles are radians, and a rotation is a quaternion.
typedef enum {
    TRAIT_TRANSLATION,
    TRAIT_ROTATION,
    TRAIT_FOV,
    TRAIT_COLOR,
    TRAIT_INTENSITY,
    TRAIT_INNER_CONE,
    TRAIT_OUTER_CONE,
    TRAIT_COUNT
} Trait;

// In the parent's frame. The traits that a node lacks are 0.
typedef struct {
    double traits[TRAIT_COUNT][4];
} BranchState;

// It has a camera for each shot that shows one of the frames.
Tree tree_grow(Arena *arena, const Film *film, int first_frame, int end_frame);
BranchState branch_state(const Branch *branch, const Pose *pose);
