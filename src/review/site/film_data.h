// The scripts that hold the page's data. data/film.js has all that its timeline and panels show.
#pragma once

#include "core/base/json.h"
#include "core/base/progress.h"
#include "measure/proof/proof.h"
#include "render/frame/renderer.h"
#include "review/site/comparison.h"

typedef struct {
    const Trace *trace;
    const Proof *proof;
    const Manifest *manifest;
    const Comparison *comparison; // or NULL
} Findings;

// False when a line cannot be spoken.
bool film_data_write(FILE *stream, Arena *arena, const Findings *findings, Error *error);

// The scripts that hold what the page's overlays need, for a chunk's frames each.
int block_data_count(const Film *film);
// Writes block `i` to `paths[i]`, several at once and a frame at a time.
bool block_data_write(const Film *film, RenderContext *context, const char *const *paths,
                      Progress progress, Error *error);

// Starts a script that hands the page one JSON object, and opens the object.
static inline Json script_begin(FILE *stream, const char *kind) {
    fprintf(stream, "dowelReceive(\"%s\", ", kind);
    Json json = json_writer(stream, 2);
    json.in_script = true;
    json_object(&json, NULL);
    return json;
}

static inline void script_end(Json *json) {
    json_end(json);
    fputs(");\n", json->stream);
}
