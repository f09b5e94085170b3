// Things in a film that another section names: parts, points, joints and channels of actors.
// `actors` names the film's actors, which must be loaded.
#pragma once

#include "load/fields/fields.h"

// Whether it stands in for a rig that a mistake has hidden. Nothing can be said of its names.
static inline bool rig_is_unknown(const Rig *rig) {
    return !rig->joint_count;
}

// Splits "actor.rest". Returns the actor, or -1 after an error.
int read_owner(Reader *reader, const Node *node, const Names *actors, const char **rest);
// "actor.channel". Returns the channel, or -1 after an error.
int read_actor_channel(Reader *reader, const Node *node, const Names *actors, int *actor);
// An actor, a pattern of parts' names, `{from: actor.joint}`, or a list of these: a flag a piece.
// NULL beyond a limit.
const bool *read_group(Reader *reader, const Node *node, const Names *actors);
// "actor.point", or [x, y, z].
Landmark read_landmark(Reader *reader, const Node *node, const Names *actors);
