// Leg angles worked out once from gaits and footsteps, as a file of ordinary keys.
#pragma once

#include "author/bake/bake_inputs.h"
#include "core/base/report.h"

typedef struct {
    char *text; // of baked.yaml; release with free()
    size_t size;
    char fingerprint[BAKE_HASH_BYTES]; // of the keys in it, and written in it as `baked`
    int gait_count, foot_count, key_count;
} Baking;

// `film` must have been loaded without its baked keys. Returns false when a leg cannot do what is
// asked of it, with each such place in `report`; the text then has the other actors.
bool bake_film(const Film *film, Baking *baking, Report *report);

// Whether `path` is free, or holds only what an earlier bake wrote.
bool bake_may_replace(const char *path);
