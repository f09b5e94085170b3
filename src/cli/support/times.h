// The times given on the command line, as frames of the film.
#pragma once

#include "cli/support/session.h"
#include "output/sequence/chunk.h"

// The one frame of --at, or those of --from and --to, or else all. Never empty, and never outside
// the film.
bool times_range(const Session *session, FrameRange *range, Error *error);
