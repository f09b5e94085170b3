// The temporary files of base/outfile.h that a killed process has left behind.
#pragma once

#include "base/outfile.h"

// Locks the file until it is closed, to show processes on other machines that it is in use.
void strays_exempt(const Outfile *file);
// Removes those in `folder` whose writer has gone. Whatever cannot be removed is left.
void strays_sweep(const char *folder);
