// The content-addressed cache on disk: a file for each entry, named by its key, with LRU eviction.
// Any number of threads and processes may share it. Nothing that goes wrong here fails a render: it
// becomes a warning.
#pragma once

#include "core/base/hash.h"
#include "core/base/outfile.h"
#include "core/base/report.h"

// Every function takes NULL for a cache that holds nothing and keeps nothing.
typedef struct DiskCache DiskCache;

typedef enum { ENTRY_PICTURE, ENTRY_SOUND, ENTRY_LEGS, ENTRY_KIND_COUNT } EntryKind;

typedef struct {
    EntryKind kind;
    Fingerprint key;
} Entry;

// The folder is made when it is first written to. Leave `warnings` alone until the cache is closed.
DiskCache *disk_cache_open(const char *folder, int64_t most_bytes, Report *warnings);
void disk_cache_close(DiskCache *cache);

// Whether the entry is there. If so it counts as used, and new ones will not push it out.
bool disk_cache_claim(DiskCache *cache, Entry entry);
// NULL when the entry is not there, or cannot be read.
FILE *disk_cache_read(DiskCache *cache, Entry entry);
// Reports an entry as damaged, and removes it.
void disk_cache_reject(DiskCache *cache, Entry entry);

// Starts an entry. NULL when it cannot be written; disk_cache_commit() takes that too.
Outfile *disk_cache_begin(DiskCache *cache, Entry entry);
void disk_cache_commit(DiskCache *cache, Entry entry, Outfile *file);
