// The `score` of a film.
#pragma once

#include "load/reader.h"
#include "score/score.h"

Score load_score(Reader *reader, const Node *node);
