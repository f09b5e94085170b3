// An artist's mannequin, made to fit a skeleton.
#pragma once

#include "author/mocap/blocks.h"

// A biped gets a body. Whatever else the skeleton has is drawn as pegs and balls.
MannequinParts mannequin_make(Arena *arena, const Anatomy *anatomy);

// A biped's limbs. Each returns the node at which it joins the trunk: the hip, or the shoulder.
int mannequin_add_leg(MannequinParts *blocks, int side);
int mannequin_add_arm(MannequinParts *blocks, int side);
