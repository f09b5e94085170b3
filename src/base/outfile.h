// Output files that appear whole or not at all: each is written under a temporary name beside its
// target, and renamed over it when complete.
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdio.h>

typedef struct Outfile Outfile;

// Makes any folders that are missing. Returns NULL, with the path and the cause, when `path` cannot
// be written. A target that is a device or a pipe is written directly, and a link is followed.
Outfile *outfile_open(const char *path, Error *error);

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

// Removes the temporary file of everything open, for a process that is about to end.
// Async-signal-safe.
void outfile_discard_all(void);
// Has outfile_discard_all() end by calling `tidy`, which must be async-signal-safe too.
void outfile_also_discard(void (*tidy)(void));
