// Loads a film with leg angles that fit it: those of baked.yaml if they still do, or were edited by
// hand, and otherwise those of a fresh bake in memory.
#pragma once

#include "core/base/hash.h"
#include "load/project/project.h"

// Keeps one text for a film, so that a long one is not baked on every command. Zeroed: no cache.
typedef struct {
    // The text that was kept under `key`, to release with free(); or NULL.
    char *(*read)(void *user, const Film *film, Fingerprint key);
    void (*write)(void *user, const Film *film, Fingerprint key, const char *text);
    void *user;
} BakeCache;

// As project_load_draft(); `report` must be empty. When a film has no baked file, an actor that
// cannot be baked keeps its legs as they are written, and what stops the bake is a finding of
// severity `unbakeable`.
Project *project_load_fresh(const char *path, BakeCache cache, Severity unbakeable, Report *report);
