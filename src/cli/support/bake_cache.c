#include "cli/support/session.h"

#include "core/base/limits.h"
#include "core/base/memory.h"

#include <stdlib.h>
#include <string.h>

// An entry is a checksum, then the text. A folder has one, which each new bake replaces.
static const Entry ENTRY = {ENTRY_LEGS, {0, 0}};

// With no limit on its size, since only a render knows which the user wants.
static DiskCache *open_store(const Session *session, const Film *film, Report *ignored) {
    return disk_cache_open(session_cache_folder(session, film), INT64_MAX, ignored);
}

static Fingerprint checksum(Fingerprint key, const char *text, size_t size) {
    Digest digest = {0};
    digest_text(&digest, build_source_hash());
    digest_fingerprint(&digest, key);
    return record_checksum(digest_finish(&digest), text, size);
}

static char *read_checked(FILE *stream, Fingerprint key) {
    Fingerprint written;
    off_t size = fseeko(stream, 0, SEEK_END) == 0 ? ftello(stream) - (off_t)sizeof written : -1;
    if (size < 0 || size > LIMIT_FILE_BYTES || fseeko(stream, 0, SEEK_SET) != 0)
        return NULL;
    char *text = memory_alloc((size_t)size + 1, 1);
    if (fread(&written, sizeof written, 1, stream) == 1 &&
        fread(text, 1, (size_t)size, stream) == (size_t)size &&
        fingerprint_equal(written, checksum(key, text, (size_t)size)))
        return text;
    free(text);
    return NULL;
}

// Whatever goes wrong with the cache costs only another bake.
static char *read_entry(void *user, const Film *film, Fingerprint key) {
    Report ignored = {0};
    DiskCache *cache = open_store(user, film, &ignored);
    FILE *stream = disk_cache_claim(cache, ENTRY) ? disk_cache_read(cache, ENTRY) : NULL;
    char *text = stream ? read_checked(stream, key) : NULL;
    if (stream)
        fclose(stream);
    disk_cache_close(cache);
    report_release(&ignored);
    return text;
}

static void write_entry(void *user, const Film *film, Fingerprint key, const char *text) {
    Report ignored = {0};
    DiskCache *cache = open_store(user, film, &ignored);
    Outfile *file = disk_cache_begin(cache, ENTRY);
    if (file) {
        Fingerprint sum = checksum(key, text, strlen(text));
        fwrite(&sum, sizeof sum, 1, outfile_stream(file));
        fputs(text, outfile_stream(file));
    }
    disk_cache_commit(cache, ENTRY, file);
    disk_cache_close(cache);
    report_release(&ignored);
}

BakeCache bake_cache_of(Session *session) {
    return options_have(&session->options, OPTION_NO_CACHE)
               ? (BakeCache){0}
               : (BakeCache){read_entry, write_entry, session};
}
