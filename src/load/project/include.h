// A film file and all that it includes, as one tree.
#pragma once

#include "load/fields/reader.h"
#include "load/project/project.h"

// `path`, or the film.yaml in it when it is a folder.
const char *film_file(Arena *arena, const char *path);

// Returns NULL when the film file itself could not be read. Notes the baked file in `baked`, and
// merges it only if `with_baked`. `baked_text`, unless it is NULL, is merged in its place.
const Node *include_all(Reader *reader, const char *path, bool with_baked, const char *baked_text,
                        BakedFile *baked);
