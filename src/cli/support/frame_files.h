// A render as numbered pictures, a file for each frame.
#pragma once

#include "cli/support/session.h"

// Whether -o asks for them: it names a picture, or is a pattern that does not name an MP4.
bool frame_files_wanted(const Options *options);
// Writes them, and says so.
bool frame_files_render(Session *session, Error *error);
