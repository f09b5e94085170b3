#include "load/project/include.h"

#include "core/base/limits.h"
#include "load/source/source.h"
#include "load/yaml/yaml.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FORMAT_VERSION = 1 };

typedef struct {
    Reader *reader;
    Node *merged, *figures; // the film's own files, and the built-in ones beneath them
    bool with_baked, begun; // the film file itself has been read
    BakedFile *baked;
    const char *baked_text;  // to read in place of that file, or NULL
    Names seen;              // the files met so far, by device and inode
    int open[LIMIT_NESTING]; // those that are being read, outermost first
    int depth;
} Includer;

// Adds `member` to `map`, which the includer owns.
static void merge_member(Reader *reader, Node *map, Node *member, bool lists_join) {
    const Node *earlier = node_get(map, member->key);
    if (!earlier || node_is_blank(earlier)) {
        node_put(reader->arena, map, member);
        return;
    }
    // Each file that adds to an actor may say again which rig it has.
    if (node_is_blank(member) ||
        (!strcmp(member->key, "rig") && member->text[0] && !strcmp(member->text, earlier->text)))
        return;
    if (earlier->kind != member->kind ||
        !(member->kind == NODE_MAP || (member->kind == NODE_LIST && lists_join))) {
        report_error(reader->report, member->key_origin, "'%s' is given twice; first at %s:%d",
                     member->key, earlier->key_origin.file, earlier->key_origin.line);
        return;
    }
    Node *joined = earlier->joined ? (Node *)earlier : node_copy(reader->arena, earlier);
    joined->joined = true;
    for (int i = 0; i < member->count; i++) {
        if (member->kind == NODE_LIST)
            node_append(reader->arena, joined, member->items[i]);
        else
            merge_member(reader, joined, member->items[i], false);
    }
    node_put(reader->arena, map, joined);
}

static bool check_version(Reader *reader, const Node *root, bool required) {
    const Node *version = node_get(root, "dowel");
    if (node_is_blank(root))
        return report_error(reader->report, (Origin){root->origin.file, 1, 1}, "the file is empty");
    if (root->kind != NODE_MAP)
        return report_error(reader->report, root->origin,
                            "a film file is a map of keys, such as `dowel: 1`");
    if (!version && required)
        report_error(reader->report, root->origin,
                     "the format's version is missing: add `dowel: 1`");
    double number;
    if (version && number_parse(version->text, &number) && number > FORMAT_VERSION)
        return report_close(reader->report, version->origin,
                            "this file is in format %g, and this Dowel reads up to format %d",
                            number, FORMAT_VERSION);
    read_whole(reader, version, 1, FORMAT_VERSION, FORMAT_VERSION);
    return true;
}

static void include_file(Includer *includer, const char *path, Origin wanted_at);
static void merge_file(Includer *includer, const Node *root);

static void include_baked_text(Includer *includer, const char *path) {
    Reader *reader = includer->reader;
    const Node *root = document_parse(reader->arena, path, includer->baked_text, reader->report);
    if (root)
        merge_file(includer, root);
}

static void note_baked_file(Includer *includer, const char *path, Origin wanted_at) {
    Reader *reader = includer->reader;
    if (includer->baked->path) {
        report_error(reader->report, wanted_at, "a film has one baked.yaml, and this one has %s",
                     includer->baked->path);
        return;
    }
    includer->baked->path = path;
    includer->baked->origin = wanted_at;
    source_want(path);
    if (includer->baked_text)
        include_baked_text(includer, path);
    else if (includer->with_baked)
        include_file(includer, path, wanted_at);
}

static void include_named(Includer *includer, const Node *name) {
    Reader *reader = includer->reader;
    const char *text = read_text(reader, name, NULL);
    if (!text) {
        reader->unread.anything = true;
        return;
    }
    const char *path = path_beside(reader->arena, name->origin.file, node_verbatim(name));
    if (source_is_figure(text)) {
        include_file(includer, text, name->origin);
    } else if (library_text(text) && access(path, F_OK) != 0) {
        report_error(reader->report, name->origin,
                     "there is no file %s; the built-in figure is written <%s>", path, text);
        include_file(includer, arena_format(reader->arena, "<%s>", text), name->origin);
    } else if (path_is_baked(path)) {
        note_baked_file(includer, path, name->origin);
    } else {
        include_file(includer, path, name->origin);
    }
}

// A folder may hold several films, so only film.yaml reads the baked.yaml beside it unasked.
static void include_baked_beside(Includer *includer, const char *film) {
    Arena *arena = includer->reader->arena;
    if (includer->baked->path || strcmp(film, path_beside(arena, film, "film.yaml")) != 0)
        return;
    const char *path = path_beside(arena, film, "baked.yaml");
    includer->baked->read_unasked = true;
    if (access(path, F_OK) == 0)
        note_baked_file(includer, path, (Origin){path, 1, 1});
    else
        source_want(path);
}

static void merge_file(Includer *includer, const Node *root) {
    Reader *reader = includer->reader;
    bool built_in = includer->depth > 1 && source_is_figure(root->origin.file);
    Node *whole = built_in ? includer->figures : includer->merged;
    for (int i = 0; i < root->count; i++) {
        Node *member = root->items[i];
        if (!strcmp(member->key, "baked") || !strcmp(member->key, "baked_from"))
            read_text(reader, member, NULL); // only baking looks at these
        else if (strcmp(member->key, "include") != 0 && strcmp(member->key, "dowel") != 0)
            merge_member(reader, whole, member, !strcmp(member->key, "shots"));
    }
    const Node *names = node_get(root, "include");
    if (!names)
        return;
    if (names->kind == NODE_SCALAR && !node_is_blank(names))
        include_named(includer, names);
    else
        for (int i = 0, count = read_list(reader, names); i < count; i++)
            include_named(includer, names->items[i]);
}

// The file's number among those seen, or -1 when it was seen before and so is not to be read.
static int first_sight(Includer *includer, const char *path, Origin wanted_at) {
    Reader *reader = includer->reader;
    struct stat status;
    const char *identity =
        stat(path, &status) != 0
            ? path
            : arena_format(reader->arena, "%llu:%llu", (unsigned long long)status.st_dev,
                           (unsigned long long)status.st_ino);
    int file = names_find(&includer->seen, identity);
    if (file < 0)
        return names_add(&includer->seen, reader->arena, identity);
    for (int i = 0; i < includer->depth; i++)
        if (includer->open[i] == file)
            report_error(reader->report, wanted_at, "the includes form a cycle through %s", path);
    return -1;
}

static void include_file(Includer *includer, const char *path, Origin wanted_at) {
    Reader *reader = includer->reader;
    if (includer->depth == LIMIT_NESTING) {
        report_close(reader->report, wanted_at, "includes are nested more than %d deep",
                     LIMIT_NESTING);
        return;
    }
    int file = first_sight(includer, path, wanted_at);
    if (file < 0)
        return;
    Report *report = reader->report;
    if (!budget_spend_file(&reader->budget, QUOTA_YAML_BYTES, path, wanted_at, report)) {
        reader->unread.anything = true;
        return;
    }
    const Node *root = document_read(reader->arena, path, wanted_at, report);
    if (!root || !check_version(reader, root, !wanted_at.file) ||
        !budget_spend_values(&reader->budget, root, root->origin, report)) {
        if (wanted_at.file && !report->closed)
            unread_add_file(&reader->unread, reader->arena, path);
        return;
    }
    includer->begun = true;
    includer->open[includer->depth++] = file;
    merge_file(includer, root);
    includer->depth--;
}

const char *film_file(Arena *arena, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode))
        return arena_format(arena, "%s", path);
    if (!strcmp(path, "."))
        return "film.yaml";
    return arena_format(arena, "%s%sfilm.yaml", path, path[strlen(path) - 1] == '/' ? "" : "/");
}

const Node *include_all(Reader *reader, const char *path, bool with_baked, const char *baked_text,
                        BakedFile *baked) {
    Origin start = {path, 1, 1};
    Includer includer = {reader,
                         node_create(reader->arena, NODE_MAP, start),
                         node_create(reader->arena, NODE_MAP, start),
                         .with_baked = with_baked,
                         .baked = baked,
                         .baked_text = baked_text};
    include_file(&includer, path, (Origin){0});
    include_baked_beside(&includer, path);
    if (baked_text && !baked->path)
        include_baked_text(&includer, path_beside(reader->arena, path, "baked.yaml"));
    return !includer.begun || reader->report->closed
               ? NULL
               : overlay(reader->arena, includer.figures, includer.merged);
}
