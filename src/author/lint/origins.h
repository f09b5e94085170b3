// Where things of a loaded film were written.
#pragma once

#include "load/project/project.h"

// Of the entry that made `name` in a rig's `section`, through stars, rows and `extends`.
Origin origin_in_rig(const Project *project, const Rig *rig, const char *section, const char *name);
Origin origin_of_key(const Project *project, const Actor *actor, const Track *track,
                     const Key *key);
