// The `voices` and `lines` of a film.
#pragma once

#include "load/reader.h"

// `actors` names the film's actors, in order.
void load_audio(Reader *reader, const Node *root, const Names *actors);
