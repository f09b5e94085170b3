// Several files written to one folder: all are opened before the work, and renamed after it.
#pragma once

#include "cli/support/session.h"
#include "core/base/outfile.h"

typedef struct {
    const char *path;
    Outfile **files;
    int count;
} Folder;

// Opens each of `names` in the folder of -o, or else `usual` under the film's.
bool folder_open(Folder *folder, const Session *session, const char *usual,
                 const char *const *names, int count, Error *error);
// Closes every file. They all replace the earlier ones, or none does.
bool folder_commit(Folder *folder, Error *error);

static inline FILE *folder_stream(const Folder *folder, int index) {
    return outfile_stream(folder->files[index]);
}
