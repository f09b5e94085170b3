// Messages for text that is not YAML.
#pragma once

#include "load/source/source.h"

#include <yaml.h>

// Reports why `yaml` has failed, at the slip of typing that caused it if there seems to be one.
// `since` is the index of a character on the first line in doubt.
void syntax_report(const yaml_parser_t *yaml, SourceText source, const char *path, size_t since,
                   Arena *arena, Report *report);
