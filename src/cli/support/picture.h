// A colour picture's file: JPEG when its name ends in .jpg or .jpeg, and otherwise PNG.
#pragma once

#include "core/base/outfile.h"
#include "review/canvas/canvas.h"

bool picture_is_jpeg(const char *path);
// The canvas must be a whole one. A failed write shows when the file is committed.
void picture_write(Outfile *file, Canvas canvas);
