// The unfinished files that a killed process has left behind.
#pragma once

// A writer's marker is named PREFIX, its process id, a dash, a number, ENDING. It is locked while
// the writer lives. The files that it stands for have a further dash and number.
#define TEMP_PREFIX ".dowel-"
#define TEMP_ENDING ".part"

// Removes those in `folder` whose writer has gone. Whatever cannot be removed is left.
void stale_files_sweep(const char *folder);
