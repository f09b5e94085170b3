// The binary side of a glTF file: its one buffer, the views and accessors into it, and the
// container that joins it to the JSON.
#pragma once

#include "core/base/error.h"
#include "core/base/json.h"

typedef struct Glb Glb;

// What an accessor's floats are for.
typedef enum { USE_POSITIONS, USE_ATTRIBUTE, USE_TIMES, USE_VALUES } FloatUse;

// Opens the document's top object.
Glb *glb_create(void);
Json *glb_json(Glb *glb);

// Each returns an accessor's index. `count` elements, at least one, of `width` floats each.
int glb_add_floats(Glb *glb, FloatUse use, const float *values, size_t count, int width);
int glb_add_indices(Glb *glb, const uint32_t *indices, size_t count, size_t vertex_count);
// Stores a picture as a PNG, and returns its view's index.
int glb_add_picture(Glb *glb, const uint8_t *rgba, int width, int height);

// Ends the document, writes the file and frees `glb`. Fails when glTF cannot hold so much; a failed
// write shows in `stream`.
bool glb_finish(Glb *glb, FILE *stream, Error *error);
