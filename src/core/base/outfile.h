// Output files that appear whole or not at all: each is written under a temporary name beside its
// target, and renamed over it when complete. For several that must appear together, see
// pending_hold() in core/base/pending.h.
#pragma once

#include "core/base/error.h"

#include <stddef.h>
#include <stdio.h>

typedef struct Outfile Outfile;

// No output may replace the file at `path` from now on. Call it before any thread starts.
void outfile_protect(const char *path);
// Undoes every outfile_protect(): an editor's save frees a file's number for another to take.
void outfile_forget_inputs(void);
// Finds what would stop outfile_open(), as far as can be without making anything.
bool outfile_check(const char *path, Error *error);

// Makes any folders that are missing. Returns NULL, with the path and the cause, when `path` cannot
// be written. A target that is a device or a pipe is written directly, and a link is followed.
Outfile *outfile_open(const char *path, Error *error);
// For a file that is of use even if the command fails: pending_hold() does not hold it.
Outfile *outfile_open_apart(const char *path, Error *error);
// Whether this process has opened any. Async-signal-safe.
bool outfile_any_opened(void);

// A failed write need not be checked: outfile_commit() reports it.
FILE *outfile_stream(const Outfile *file);
// The path that was given.
const char *outfile_path(const Outfile *file);
// Where the bytes are until they are committed, for a library that opens files by name.
const char *outfile_temporary_path(const Outfile *file);

// Both close and free `file`. Unless a commit succeeds, the target stays as it was.
bool outfile_commit(Outfile *file, Error *error);
// Accepts NULL.
void outfile_discard(Outfile *file);

// Opens, writes and commits.
bool outfile_save(const char *path, const void *bytes, size_t size, Error *error);
// Removes a file, at the time when a commit would replace it.
bool outfile_remove(const char *path, Error *error);
