// Scores as composers and editors send them: lists of markers. docs/scores.md has the rules.
#pragma once

#include "film/score/score.h"
#include "load/fields/reader.h"

// Whether the file's ending is that of a list of markers.
bool path_holds_markers(const char *path);
// `score`, the film's own, with the times that the file's markers give its beats.
Score markers_load(Reader *reader, const char *path, Score score);
