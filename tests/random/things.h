// The part of a random film that can be seen.
#pragma once

#include "random/pen.h"

// Its materials, set, rig and actors.
void put_things(Pen *pen);
