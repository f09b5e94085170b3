#include "review/site.h"

#include "base/limits.h"
#include "base/names.h"
#include "reel/record.h"
#include "review/block_data.h"
#include "review/page_files.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define INDEX "index.html"
#define VIDEO "film.mp4"
#define EARLIER "earlier"
#define MANIFEST "data/manifest.txt"

static const char *path_in(const Site *site, const char *folder, const char *name) {
    return arena_format(site->arena, "%s/%s", folder, name);
}

// Terminated. NULL, with errno, when it cannot be read.
static char *read_whole(Arena *arena, const char *path, size_t *size) {
    FILE *stream = record_open(path);
    if (!stream)
        return NULL;
    struct stat status;
    *size = fstat(fileno(stream), &status) == 0 && status.st_size <= LIMIT_FILE_BYTES
                ? (size_t)status.st_size
                : 0;
    char *text = arena_alloc(arena, *size + 1, 1);
    *size = fread(text, 1, *size, stream);
    fclose(stream);
    return text;
}

static const Manifest *read_manifest(const Site *site, const char *folder, Error *error) {
    const char *path = path_in(site, folder, MANIFEST);
    Manifest *manifest = ARENA_NEW(site->arena, Manifest, 1);
    size_t size;
    char *text = read_whole(site->arena, path, &size);
    if (text && manifest_parse(manifest, site->arena, text))
        return manifest;
    error_set(error, "%s is not a review: %s: %s; make one with `dowel review`, without --against",
              folder, path, text ? "damaged, or from another version of Dowel" : strerror(errno));
    return NULL;
}

static int add_name(Site *site, const char *name) {
    site->names[site->name_count] = name;
    return site->name_count++;
}

// The page's files come first, then the blocks. What tells of the others comes last.
static void list_names(Site *site, int block_count) {
    enum { OTHER_FILES = 4 };
    int page_count = 0;
    for (PageFile file = {0}; page_file_next(&file);)
        page_count++;
    site->names = ARENA_NEW(site->arena, const char *, page_count + block_count + OTHER_FILES);
    for (PageFile file = {0}; page_file_next(&file);) {
        add_name(site, file.name);
        if (!strcmp(file.name, INDEX))
            site->index_hash = hash_bytes(0, file.bytes, file.size);
    }
    for (int i = 0; i < block_count; i++)
        add_name(site, arena_format(site->arena, "data/%d.js", i));
    add_name(site, VIDEO);
    if (site->earlier)
        add_name(site, EARLIER "/" VIDEO);
    site->film_data = add_name(site, "data/film.js");
    site->manifest = add_name(site, MANIFEST);
}

static bool refuse(const char *path, Error *error) {
    return error_set(
        error, "%s was not written by `dowel review`; move it, or choose another folder with -o",
        path);
}

// `-o .` must not cost a project its own page, styles or film.
static bool may_replace(const Site *site, Error *error) {
    const char *index_path = path_in(site, site->folder, INDEX);
    size_t size;
    const char *index = read_whole(site->arena, index_path, &size);
    if (index) {
        uint64_t hash = hash_bytes(0, index, size);
        return hash == site->index_hash || (site->replaced && hash == site->replaced->index_hash) ||
               refuse(index_path, error);
    }
    struct stat status;
    if (lstat(index_path, &status) == 0)
        return refuse(index_path, error);
    for (int i = 0; !site->replaced && i < site->name_count; i++) {
        const char *path = path_in(site, site->folder, site->names[i]);
        if (lstat(path, &status) == 0)
            return refuse(path, error);
    }
    return true;
}

static bool copy_file(const char *from, const char *to, Error *error) {
    FILE *source = record_open(from);
    if (!source)
        return error_set(error, "cannot read %s: %s", from, strerror(errno));
    Outfile *copy = outfile_open(to, error);
    char bytes[1 << 16];
    for (size_t count; copy && (count = fread(bytes, 1, sizeof bytes, source));)
        if (fwrite(bytes, 1, count, outfile_stream(copy)) != count || feof(source) ||
            ferror(source))
            break;
    bool read = !ferror(source) || error_set(error, "cannot read %s: %s", from, strerror(errno));
    fclose(source);
    if (read)
        return copy && outfile_commit(copy, error);
    outfile_discard(copy);
    return false;
}

bool site_open(Site *site, Arena *arena, const Film *film, const char *folder, const char *against,
               Error *error) {
    *site = (Site){.folder = folder, .arena = arena};
    site->earlier = against ? read_manifest(site, against, error) : NULL;
    if (against && !site->earlier)
        return false;
    site->replaced = read_manifest(site, folder, &(Error){""});
    int block_count = block_data_count(film), next = 0;
    list_names(site, block_count);
    if (!may_replace(site, error))
        return false;
    site->batch = batch_open(arena, folder, site->names, site->name_count, error);
    if (!site->batch)
        return false;
    for (PageFile file = {0}; page_file_next(&file);)
        if (!outfile_save(batch_path(site->batch, next++), file.bytes, file.size, error))
            return false;
    const char **block_paths = ARENA_NEW(arena, const char *, block_count);
    for (int i = 0; i < block_count; i++)
        block_paths[i] = batch_path(site->batch, next++);
    site->block_paths = block_paths;
    site->video_path = batch_path(site->batch, next++);
    return !against ||
           copy_file(path_in(site, against, VIDEO), batch_path(site->batch, next), error);
}

static bool save_film_data(const Site *site, const Findings *findings, Error *error) {
    Outfile *file = outfile_open(batch_path(site->batch, site->film_data), error);
    if (file && film_data_write(outfile_stream(file), site->arena, findings, error))
        return outfile_commit(file, error);
    outfile_discard(file);
    return false;
}

static bool save_manifest(const Site *site, Manifest manifest, Error *error) {
    Outfile *file = outfile_open(batch_path(site->batch, site->manifest), error);
    if (!file)
        return false;
    manifest.files = site->names;
    manifest.file_count = site->name_count;
    manifest.index_hash = site->index_hash;
    manifest_write(outfile_stream(file), &manifest);
    return outfile_commit(file, error);
}

// What cannot be removed does no harm, and earlier/ stays if the user has put something in it.
static void remove_stale_files(const Site *site) {
    Names current = {0};
    for (int i = 0; i < site->name_count; i++)
        names_add(&current, site->arena, site->names[i]);
    for (int i = 0; i < site->replaced->file_count; i++)
        if (names_find(&current, site->replaced->files[i]) < 0)
            unlink(path_in(site, site->folder, site->replaced->files[i]));
    rmdir(path_in(site, site->folder, EARLIER));
}

bool site_commit(Site *site, const Findings *findings, Error *error) {
    if (!save_film_data(site, findings, error) ||
        !save_manifest(site, *findings->manifest, error) || !batch_commit(site->batch, error))
        return false;
    if (site->replaced)
        remove_stale_files(site);
    return true;
}

void site_close(Site *site) {
    batch_close(site->batch);
}
