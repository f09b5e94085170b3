// One pass of one frame as a picture file, and the names of the id pass's colours.
#pragma once

#include "cli/support/session.h"
#include "core/base/outfile.h"

// Fails when a file of this name would not keep the values of --pass.
bool pass_file_check_name(const Options *options, Error *error);
// Draws `frame` as --pass and --overlay say. A failed write shows when the file is committed.
void pass_file_write(Outfile *file, const Session *session, Renderer *renderer, int frame);
bool pass_file_save_legend(const char *path, const Film *film, Error *error);
