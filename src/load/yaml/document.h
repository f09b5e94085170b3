// One YAML file as a tree of nodes.
#pragma once

#include "load/yaml/node.h"

// Aliases and `<<` merges are expanded. Returns NULL when the file cannot be read or parsed, or is
// empty. `wanted_at` is where the file was named, if anywhere.
Node *document_read(Arena *arena, const char *path, Origin wanted_at, Report *report);
// The same for text that Dowel wrote, which stands for the file `path`.
Node *document_parse(Arena *arena, const char *path, const char *text, Report *report);
