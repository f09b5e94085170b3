// Leg angles worked out once from gaits and footsteps, as a file of ordinary keys.
#pragma once

#include "base/report.h"
#include "film/film.h"

typedef struct {
    char *text; // of baked.yaml; release with free()
    size_t size;
    char fingerprint[17]; // of the keys in it, and written in it as `baked`
    int gait_count, foot_count, key_count;
} Baking;

// `film` must have been loaded without its baked keys. Returns false when a leg cannot do what is
// asked of it, with each such place in `report`.
bool bake_film(const Film *film, Baking *baking, Report *report);
