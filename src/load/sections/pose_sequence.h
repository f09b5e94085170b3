// An actor's `poses`: keys whose values are named poses, blended one into the next.
#pragma once

#include "load/reader.h"

// A track for each channel that any key names. It is 0 at the keys that leave it out.
Tracks read_pose_sequence(Reader *reader, const Rig *rig, const Node *list);
