// A folder that holds unfinished files of this process, with the locked marker that keeps them from
// being swept as strays. For core/base/pending.c, which makes one call at a time. Nothing here
// allocates. An int result is 0 or an errno value.
#pragma once

#include <stdbool.h>

typedef struct TempDir TempDir;

// The most that temp_dir_name_file() adds to a folder's path.
enum { TEMP_DIR_NAME_BYTES = 64 };

// `folder` is empty or ends in a slash, and is made if it is missing.
int temp_dir_enter(const char *folder, TempDir **temp_dir);
bool temp_dir_is_shared(const TempDir *temp_dir);
// Writes a new file name, of at most TEMP_DIR_NAME_BYTES.
void temp_dir_name_file(TempDir *temp_dir, char *name);
// When the last temporary folder is left, the folders that were made go too, if empty.
// Async-signal-safe.
void temp_dir_leave(TempDir *temp_dir);

// The unfinished files that a killed process has left behind.

// A writer's marker is named PREFIX, its process id, a dash, a number, ENDING. It is locked while
// the writer lives. The files that it stands for have a further dash and number.
#define TEMP_PREFIX ".dowel-"
#define TEMP_ENDING ".part"

// Removes those in `folder` whose writer has gone. Whatever cannot be removed is left.
void stale_files_sweep(const char *folder);
