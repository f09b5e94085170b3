// A tree's motion as one glTF animation, whose time 0 is the tree's first frame.
#pragma once

#include "output/gltf/glb.h"
#include "output/gltf/tree.h"

#define ANIMATION_POINTER "KHR_animation_pointer"

// Writes "animations", unless nothing changes. Returns whether it uses ANIMATION_POINTER.
bool animation_write(Glb *glb, const NodeTree *tree);
