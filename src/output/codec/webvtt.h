// The WebVTT file beside an MP4. It holds a checksum, by which Dowel knows a file that is still as
// it wrote it. No other file is replaced or removed.
#pragma once

#include "core/base/arena.h"
#include "core/base/error.h"
#include "output/codec/captions.h"

// F.vtt for F.mp4, and for F too unless that is a device or a link, which gives NULL.
const char *webvtt_path(Arena *arena, const char *mp4_path);

// False when there are subtitles, and something at `path` stands in their way.
bool webvtt_check(const char *path, const Captions *captions, Error *error);
// Writes the subtitles. When there are none, removes those of an earlier render.
bool webvtt_update(const char *path, const Captions *captions, Error *error);
