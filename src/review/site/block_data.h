// The scripts that hold what the page's overlays need, for a chunk's frames each.
#pragma once

#include "core/base/progress.h"
#include "render/frame/renderer.h"

int block_data_count(const Film *film);
// Writes block `i` to `paths[i]`, several at once and a frame at a time.
bool block_data_write(const Film *film, RenderContext *context, const char *const *paths,
                      Progress progress, Error *error);
