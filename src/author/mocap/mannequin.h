// An artist's mannequin, made to fit a skeleton.
#pragma once

#include "author/mocap/blocks.h"

// A biped gets a body. Whatever else the skeleton has is drawn as pegs and balls.
MannequinParts mannequin_make(Arena *arena, const Anatomy *anatomy);
