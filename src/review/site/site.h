// The review folder: which files it holds, and how a new review takes the place of an old one.
#pragma once

#include "review/site/film_data.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *folder;
    const Manifest *earlier; // the review to compare with, or NULL
    // Where these are to be written, before site_commit().
    const char *video_path;
    const char *const *block_paths;
    // For site.c alone:
    Arena *arena;
    bool is_locked;
    int lock;                 // the folder, held open
    const Manifest *replaced; // or NULL
    const char **names;
    int name_count;
    uint64_t index_hash;
} Site;

// Finds out whether `folder` may be written, and writes what needs no measuring. `against` is the
// folder of an earlier review, which may be `folder` itself; or NULL.
bool site_open(Site *site, Arena *arena, const Film *film, const char *folder, const char *against,
               Error *error);
// Writes the findings. Nothing in the folder has changed until then.
bool site_commit(Site *site, const Findings *findings, Error *error);
// Accepts a site that is zeroed, or failed to open.
void site_close(Site *site);
