// A folder that holds unfinished files of this process, with the locked marker that keeps them from
// being swept as strays. For core/base/pending.c, which makes one call at a time. Nothing here
// allocates. An int result is 0 or an errno value.
#pragma once

#include <stdbool.h>

typedef struct Berth Berth;

// The most that berth_name_file() adds to a folder's path.
enum { BERTH_NAME_BYTES = 64 };

// `folder` is empty or ends in a slash, and is made if it is missing.
int berth_enter(const char *folder, Berth **berth);
bool berth_is_shared(const Berth *berth);
// Writes a new file name, of at most BERTH_NAME_BYTES.
void berth_name_file(Berth *berth, char *name);
// When the last berth is left, the folders that were made go too, if empty. Async-signal-safe.
void berth_leave(Berth *berth);
