// A film as a binary glTF 2.0 file. docs/output.md describes it.
#pragma once

#include "core/base/error.h"
#include "film/model/film.h"

#include <stdio.h>

typedef struct {
    const Film *film;
    int first_frame, end_frame; // the end is exclusive
    // A smooth mesh's tolerance, as a share of the part's middle half-extent.
    double coarseness;
} GltfOptions;

// A failed write shows in `stream`.
bool gltf_write(FILE *stream, const GltfOptions *options, Error *error);
