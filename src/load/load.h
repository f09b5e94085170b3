// Text to a checked film and its score.
#pragma once

#include "base/report.h"
#include "film/film.h"
#include "score/score.h"

typedef struct {
    Film film;
    Score score;
    Arena *arena;
} Project;

// `path` is a film file, or a folder that holds film.yaml. Every mistake and warning goes into
// `report`. Returns NULL when there was a mistake.
Project *project_load(const char *path, Report *report);
void project_destroy(Project *project);

// Replaces the project's score with the one in a file that needs only `dowel` and `score`.
bool project_load_score(Project *project, const char *path, Report *report);

// Reads seconds ("7.46") or a frame ("179f") as seconds. False when `text` is neither.
bool time_parse(const char *text, FrameRate rate, double *seconds);
