// A film as glTF's tree of nodes, and the state of each node at a moment.
#pragma once

#include "film/pose/pose.h"

typedef enum {
    GLTF_SET,
    GLTF_ACTOR,
    GLTF_JOINT,
    GLTF_PART,
    GLTF_POINT,
    GLTF_CAMERA,
    GLTF_LIGHT
} GltfNodeKind;

// One node.
typedef struct {
    GltfNodeKind kind;
    const char *name;
    int actor;                  // of an actor, a joint or a point
    int item;                   // its joint or point in the rig, or its piece, shot or light
    int slot;                   // a camera's or a light's place in glTF's list of them
    int first_frame, end_frame; // in which it is in use
    int parent, first_child, next_sibling; // -1 for none
} GltfNode;

typedef struct {
    const Film *film;
    int first_frame, end_frame;
    GltfNode *nodes; // parents first
    int count;
} NodeTree;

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
} GltfNodeState;

// It has a camera for each shot that shows one of the frames.
NodeTree node_tree_build(Arena *arena, const Film *film, int first_frame, int end_frame);
GltfNodeState node_state(const GltfNode *node, const Pose *pose);
