
#include "core/base/memory.h"
#include "core/base/temp_dir.h"
#include "output/sequence/plan.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { KEY_DIGITS = 32, NAME_BYTES = 48 };
static const char *const ENDINGS[] = {
    [ENTRY_PICTURE] = ".picture", [ENTRY_SOUND] = ".sound", [ENTRY_LEGS] = ".legs"};

struct DiskCache {
    const char *folder;
    int64_t most_bytes;
    struct timespec opened;

    pthread_mutex_t
        lock; // over what follows, and over writing, since few files may be open at once
    Report *warnings;
    int64_t bytes; // when last counted, with what this process has added since
    bool stopped;  // nothing more is written
};

typedef struct {
    char text[PATH_MAX + NAME_BYTES]; // so one that is cut short is too long to open
} EntryPath;

typedef struct {
    char name[NAME_BYTES];
    struct timespec used;
    int64_t bytes;
} Listed;

static EntryPath path_of(const DiskCache *cache, Entry entry) {
    EntryPath path;
    snprintf(path.text, sizeof path.text, "%s/%016" PRIx64 "%016" PRIx64 "%s", cache->folder,
             entry.key.high, entry.key.low, ENDINGS[entry.kind]);
    return path;
}

// No other file is counted or removed.
static bool names_an_entry(const char *name) {
    if (strspn(name, "0123456789abcdef") != KEY_DIGITS)
        return false;
    for (int kind = 0; kind < ENTRY_KIND_COUNT; kind++)
        if (!strcmp(name + KEY_DIGITS, ENDINGS[kind]))
            return true;
    return false;
}

static int compare_times(struct timespec a, struct timespec b) {
    if (a.tv_sec != b.tv_sec)
        return a.tv_sec < b.tv_sec ? -1 : 1;
    return (a.tv_nsec > b.tv_nsec) - (a.tv_nsec < b.tv_nsec);
}

static int compare_use(const void *a, const void *b) {
    return compare_times(((const Listed *)a)->used, ((const Listed *)b)->used);
}

// Returns the entries, least recently used first, to release with free().
static Listed *list_entries(DIR *folder, size_t *count) {
    size_t capacity = 0;
    Listed *entries = memory_grow(NULL, &capacity, 1, sizeof *entries);
    for (const struct dirent *found; (found = readdir(folder));) {
        struct stat status;
        if (!names_an_entry(found->d_name) || fstatat(dirfd(folder), found->d_name, &status, 0))
            continue;
        entries = memory_grow(entries, &capacity, *count + 1, sizeof *entries);
        Listed *entry = &entries[(*count)++];
        *entry = (Listed){.used = status.st_mtim, .bytes = status.st_size};
        memcpy(entry->name, found->d_name, strlen(found->d_name));
    }
    qsort(entries, *count, sizeof *entries, compare_use);
    return entries;
}

// Counts the bytes afresh, and removes entries until they are within the limit. Where `before` is
// given, only entries last used before then may go.
static void trim(DiskCache *cache, const struct timespec *before) {
    cache->bytes = 0;
    DIR *folder = opendir(cache->folder);
    if (!folder)
        return;
    size_t count = 0;
    Listed *entries = list_entries(folder, &count);
    for (size_t i = 0; i < count; i++)
        cache->bytes += entries[i].bytes;
    for (size_t i = 0; i < count && cache->bytes > cache->most_bytes; i++)
        if ((!before || compare_times(entries[i].used, *before) < 0) &&
            (unlinkat(dirfd(folder), entries[i].name, 0) == 0 || errno == ENOENT))
            cache->bytes -= entries[i].bytes;
    free(entries);
    closedir(folder);
}

DiskCache *disk_cache_open(const char *folder, int64_t most_bytes, Report *warnings) {
    DiskCache *cache = memory_alloc(1, sizeof *cache);
    *cache = (DiskCache){.folder = folder, .most_bytes = most_bytes, .warnings = warnings};
    clock_gettime(CLOCK_REALTIME, &cache->opened);
    pthread_mutex_init(&cache->lock, NULL);
    stale_files_sweep(folder);
    trim(cache, &(struct timespec){0}); // only counts: what is wanted has yet to be claimed
    return cache;
}

void disk_cache_close(DiskCache *cache) {
    if (!cache)
        return;
    trim(cache, NULL);
    pthread_mutex_destroy(&cache->lock);
    free(cache);
}

// By the clock that `opened` is from, which the file system's may lag. Only a file's owner may.
static void mark_used(const EntryPath *path) {
    struct timespec times[2] = {{.tv_nsec = UTIME_OMIT}};
    clock_gettime(CLOCK_REALTIME, &times[1]);
    if (utimensat(AT_FDCWD, path->text, times, 0) != 0)
        utimensat(AT_FDCWD, path->text, NULL, 0);
}

bool disk_cache_claim(DiskCache *cache, Entry entry) {
    if (!cache)
        return false;
    EntryPath path = path_of(cache, entry);
    mark_used(&path);
    return access(path.text, F_OK) == 0;
}

static void remove_with_warning(DiskCache *cache, Entry entry, const char *what) {
    EntryPath path = path_of(cache, entry);
    pthread_mutex_lock(&cache->lock);
    report_warning(cache->warnings, (Origin){.file = path.text},
                   "this cache entry %s, so it is made again", what);
    pthread_mutex_unlock(&cache->lock);
    remove(path.text);
}

FILE *disk_cache_read(DiskCache *cache, Entry entry) {
    if (!cache)
        return NULL;
    EntryPath path = path_of(cache, entry);
    FILE *stream = record_open(path.text);
    if (!stream && errno != ENOENT && errno != ENOTDIR)
        remove_with_warning(cache, entry, "cannot be read");
    return stream;
}

void disk_cache_reject(DiskCache *cache, Entry entry) {
    remove_with_warning(cache, entry, "is damaged");
}

// This and the next three are called with the lock held. A warning that repeats is dropped.
static void warn_of_gap(DiskCache *cache, const char *why) {
    report_warning(cache->warnings, (Origin){.file = cache->folder},
                   "this render is not all in the cache: %s", why);
}

static void stop_writing(DiskCache *cache, const Error *error) {
    if (!cache->stopped)
        warn_of_gap(cache, error->message);
    cache->stopped = true;
}

static Outfile *begin(DiskCache *cache, Entry entry) {
    if (cache->stopped)
        return NULL;
    EntryPath path = path_of(cache, entry);
    Error error;
    Outfile *file = outfile_open_apart(path.text, &error);
    if (!file)
        stop_writing(cache, &error);
    return file;
}

// A render that outgrows the cache keeps its first entries. Were each to push out an earlier one,
// the next render would find none of them in time.
static void commit(DiskCache *cache, Entry entry, Outfile *file) {
    off_t bytes = ftello(outfile_stream(file));
    Error error;
    if (!outfile_commit(file, &error)) {
        stop_writing(cache, &error);
        return;
    }
    EntryPath path = path_of(cache, entry);
    mark_used(&path);
    cache->bytes += bytes;
    if (cache->bytes > cache->most_bytes)
        trim(cache, &cache->opened);
    if (cache->bytes > cache->most_bytes) {
        unlink(path.text);
        cache->bytes -= bytes;
        warn_of_gap(cache, "it needs a larger --cache-limit");
    }
}

Outfile *disk_cache_begin(DiskCache *cache, Entry entry) {
    if (!cache)
        return NULL;
    pthread_mutex_lock(&cache->lock);
    Outfile *file = begin(cache, entry);
    pthread_mutex_unlock(&cache->lock);
    return file;
}

void disk_cache_commit(DiskCache *cache, Entry entry, Outfile *file) {
    if (!file)
        return;
    pthread_mutex_lock(&cache->lock);
    commit(cache, entry, file);
    pthread_mutex_unlock(&cache->lock);
}
