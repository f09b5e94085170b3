#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for flock
#include "review/site/site.h"

#include "core/base/embed.h"
#include "core/base/limits.h"
#include "core/base/names.h"
#include "core/base/outfile.h"
#include "core/base/pending.h"
#include "core/base/temp_dir.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define INDEX "index.html"
#define VIDEO "film.mp4"
#define EARLIER "earlier"
#define FILM_DATA "data/film.js"
#define MANIFEST "data/manifest.txt"

EMBED_TABLE(page_bundle, "src/review/page", PAGE_NAMES, "");
extern const char page_bundle[];

// A file of src/review/page/, as it was when Dowel was built.
typedef struct {
    const char *name, *bytes;
    size_t size;
} PageFile;

// Steps from a zeroed `file` to the first, and from each to the next. False after the last.
static bool page_file_next(PageFile *file) {
    const char *name = embedded_next(page_bundle, file->name);
    if (name)
        *file = (PageFile){name, embedded_text(name), strlen(embedded_text(name))};
    return name;
}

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

static void add_name(Site *site, const char *name) {
    site->names[site->name_count++] = name;
}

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
    const char **block_paths = ARENA_NEW(site->arena, const char *, block_count);
    for (int i = 0; i < block_count; i++) {
        const char *name = arena_format(site->arena, "data/%d.js", i);
        add_name(site, name);
        block_paths[i] = path_in(site, site->folder, name);
    }
    site->block_paths = block_paths;
    site->video_path = path_in(site, site->folder, VIDEO);
    add_name(site, VIDEO);
    if (site->earlier)
        add_name(site, EARLIER "/" VIDEO);
    add_name(site, FILM_DATA);
    add_name(site, MANIFEST);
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

// The index goes first. By it the next run knows the folder, should this one be killed while its
// files are moved into place.
static bool save_page(const Site *site, Error *error) {
    for (int is_index = 1; is_index >= 0; is_index--)
        for (PageFile file = {0}; page_file_next(&file);)
            if ((strcmp(file.name, INDEX) == 0) == is_index &&
                !outfile_save(path_in(site, site->folder, file.name), file.bytes, file.size, error))
                return false;
    return true;
}

// Some file systems have no locks.
static bool lock_folder(Site *site, Error *error) {
    site->lock = open(site->folder, O_RDONLY | O_DIRECTORY);
    site->is_locked = site->lock >= 0;
    if (!site->is_locked || flock(site->lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return true;
    return error_set(error, "another dowel is writing %s; wait, or choose another folder with -o",
                     site->folder);
}

bool site_open(Site *site, Arena *arena, const Film *film, const char *folder, const char *against,
               Error *error) {
    *site = (Site){.folder = folder, .arena = arena};
    site->earlier = against ? read_manifest(site, against, error) : NULL;
    if (against && !site->earlier)
        return false;
    site->replaced = read_manifest(site, folder, &(Error){""});
    list_names(site, block_data_count(film));
    if (!may_replace(site, error))
        return false;
    for (int i = 0; i < site->name_count; i++)
        if (!outfile_check(path_in(site, folder, site->names[i]), error))
            return false;
    pending_hold();
    return save_page(site, error) && lock_folder(site, error) &&
           (!against || copy_file(path_in(site, against, VIDEO),
                                  path_in(site, folder, EARLIER "/" VIDEO), error));
}

static bool save_film_data(const Site *site, const Findings *findings, Error *error) {
    Outfile *file = outfile_open(path_in(site, site->folder, FILM_DATA), error);
    if (file && film_data_write(outfile_stream(file), site->arena, findings, error))
        return outfile_commit(file, error);
    outfile_discard(file);
    return false;
}

static bool save_manifest(const Site *site, Manifest manifest, Error *error) {
    Outfile *file = outfile_open(path_in(site, site->folder, MANIFEST), error);
    if (!file)
        return false;
    manifest.files = site->names;
    manifest.file_count = site->name_count;
    manifest.index_hash = site->index_hash;
    manifest_write(outfile_stream(file), &manifest);
    return outfile_commit(file, error);
}

static bool remove_stale_files(const Site *site, Error *error) {
    Names current = {0};
    for (int i = 0; i < site->name_count; i++)
        names_add(&current, site->arena, site->names[i]);
    for (int i = 0; site->replaced && i < site->replaced->file_count; i++) {
        const char *name = site->replaced->files[i], *path = path_in(site, site->folder, name);
        struct stat status;
        if (names_find(&current, name) < 0 && lstat(path, &status) == 0 &&
            !S_ISDIR(status.st_mode) && !outfile_remove(path, error))
            return false;
    }
    return true;
}

bool site_commit(Site *site, const Findings *findings, Error *error) {
    if (!save_film_data(site, findings, error) || !remove_stale_files(site, error) ||
        !save_manifest(site, *findings->manifest, error) || !pending_publish(error))
        return false;
    const char *earlier = path_in(site, site->folder, EARLIER);
    stale_files_sweep(earlier);
    rmdir(earlier); // it stays if it holds a film, or something of the user's
    return true;
}

void site_close(Site *site) {
    if (site->is_locked)
        close(site->lock);
}
