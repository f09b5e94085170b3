// The arms and legs of a biped's mannequin.
#pragma once

#include "author/mocap/blocks.h"

// Each returns the node at which it joins the trunk: the hip, or the shoulder.
int mannequin_add_leg(MannequinParts *blocks, int side);
int mannequin_add_arm(MannequinParts *blocks, int side);
