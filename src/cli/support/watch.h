// --watch: running a command again whenever one of its film's files is saved.
#pragma once

#include "cli/support/session.h"

// Forks now, and again after each save. It returns only in each child, which is to run the command
// once and exit: so a run can neither leak into the next nor end the watch. No thread may have been
// started. Returns false, in the parent, when it cannot fork.
bool watch_fork_runs(const Session *session, Error *error);
