// The MOTION half of a BVH file.
#pragma once

#include "author/mocap/bvh_reader.h"
#include "author/mocap/bvh_tokens.h"

// Reads what follows the word MOTION, for the skeleton that `bvh` has.
bool bvh_read_motion(BvhFile *bvh, BvhTokens *words);
