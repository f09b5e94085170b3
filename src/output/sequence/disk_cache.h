// The cache's folder: a file for each entry, named by its key. It is kept within a size, by
// removing what was used least recently. Any number of threads and processes may share it. Nothing
// that goes wrong here fails a render: it becomes a warning.
#pragma once

#include "core/base/hash.h"
#include "core/base/outfile.h"
#include "core/base/report.h"

// Every function takes NULL for a store that holds nothing and keeps nothing.
typedef struct DiskCache DiskCache;

typedef enum { ENTRY_PICTURE, ENTRY_SOUND, ENTRY_LEGS, ENTRY_KIND_COUNT } EntryKind;

typedef struct {
    EntryKind kind;
    Fingerprint key;
} Entry;

// The folder is made when it is first written to. Leave `warnings` alone until the store is closed.
DiskCache *store_open(const char *folder, int64_t most_bytes, Report *warnings);
void store_close(DiskCache *store);

// Whether the entry is there. If so it counts as used, and new ones will not push it out.
bool store_claim(DiskCache *store, Entry entry);
// NULL when the entry is not there, or cannot be read.
FILE *store_read(DiskCache *store, Entry entry);
// Reports an entry as damaged, and removes it.
void store_reject(DiskCache *store, Entry entry);

// Starts an entry. NULL when it cannot be written; store_commit() takes that too.
Outfile *store_begin(DiskCache *store, Entry entry);
void store_commit(DiskCache *store, Entry entry, Outfile *file);
