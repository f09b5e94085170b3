// Leg angles worked out once from gaits and footsteps, as a file of ordinary keys.
#pragma once

#include "load/load.h"

typedef struct {
    char *text; // of baked.yaml; release with free()
    size_t size;
    char fingerprint[17]; // of the keys in it, and written in it as `baked`
    int gait_count, foot_count, key_count;
} Baking;

// `film` must have been loaded without its baked keys. Returns false when a leg cannot do what is
// asked of it, with each such place in `report`.
bool bake_film(const Film *film, Baking *baking, Report *report);

// Whether `path` is free, or holds only what an earlier bake wrote.
bool bake_may_replace(const char *path);

// Warns when baking the film at `path` again would give other keys than those in `project`, and
// reports what would stop the bake.
void bake_check(const Project *project, const char *path, Report *report);
// The warning alone.
void bake_warn(const Project *project, const char *path, Report *report);
