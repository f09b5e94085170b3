// The sounds that go on through a film, driven and placed by its motion.
#pragma once

#include "film/model/film.h"
#include "sound/dsp/grain.h"

typedef enum { BED_FOLEY, BED_AMBIENCE } BedKind;

bool bed_is_empty(const Film *film, BedKind kind);
// The most samples that a grain can take.
int bed_grain_length(const Film *film, BedKind kind);
// One grain of all the bed's sounds together, from the sample `first`. It has no samples when they
// are all silent.
Stereo bed_render_grain(const Film *film, BedKind kind, int64_t first);
