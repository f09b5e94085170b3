// What is read from each frame of a render.
#pragma once

#include "load/reader.h"

// `actors` names the film's actors, which must be loaded.
Signal read_signal(Reader *reader, const Node *node, const char *name, const Names *actors);
