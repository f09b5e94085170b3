// Any number of files that replace those of a folder together. They are written in a hidden folder
// inside it, and moved into place when all are whole. A process has one batch at a time.
#pragma once

#include "base/arena.h"
#include "base/error.h"

typedef struct Batch Batch;

// Makes the folder, and keeps other batches out of it. A name is a file's, or a subfolder's and a
// file's. The files are moved in the order of `names`.
Batch *batch_open(Arena *arena, const char *folder, const char *const *names, int count,
                  Error *error);
// Where to write the file of that index in `names`.
const char *batch_path(const Batch *batch, int index);
// Every file must have been written.
bool batch_commit(Batch *batch, Error *error);
// Removes whatever was not committed. Accepts NULL.
void batch_close(Batch *batch);
