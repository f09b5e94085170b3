// What the files of this module share.
#pragma once

#include "author/rewrite/rewrite.h"

#include <string.h>

static inline bool same_bytes(FileBytes a, FileBytes b) {
    return a.size == b.size && !memcmp(a.bytes, b.bytes, a.size);
}

// Whether a path within the film's folder has a part that starts with a dot. No such file is ever
// changed, so that a record from a stranger cannot reach `..`, or the likes of .git/config.
static inline bool is_hidden(const char *name) {
    return name[0] == '.' || strstr(name, "/.");
}

// undo_record.c: The record of a change, in the format of docs/internals/formats.md.
#define LAST_RECORD ".dowel-undo"
enum { UNDO_RECORD_BYTES = 1 << 30, UNDO_COMMAND_BYTES = 1000 }; // at most

// The paths of its files are within the film's folder.
typedef struct {
    const char *command;
    Changes changes;
} UndoRecord;

// Its bytes are NULL when it would be too large.
FileBytes undo_record_encode(Arena *arena, const UndoRecord *record);
// False when it is damaged, or names a file that no change may touch. It points into `file`.
bool undo_record_decode(Arena *arena, FileBytes file, UndoRecord *record);

// replace.c: Files on disk that go from known bytes to others. No path here may end in a link.

// A missing file holds no bytes. Anything else that is not a regular file never matches.
bool file_holds(FileBytes file);
// Fails for a file that is read-only, or does not hold its `before`.
bool replace_check(const Changes *changes, Error *error);
// A failure may leave some files replaced, but each one whole.
bool replace_files(const Changes *changes, Error *error);
// Makes the folder's entries last through a power cut.
bool sync_folder(const char *folder, Error *error);
// The same for each folder that holds one of the files, once its strays are swept.
bool sync_folders(const Changes *changes, Error *error);
