#include "author/bake/bake.h"
#include "cli/support/command.h"
#include "cli/support/console.h"
#include "core/base/embed.h"
#include "core/base/memory.h"
#include "core/base/outfile.h"
#include "core/base/pending.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// packaging/rules.mk names these as prerequisites.
EMBED_FILE(starter_film, "src/cli/commands/starter/film.yaml");
EMBED_FILE(starter_gitignore, "src/cli/commands/starter/gitignore");
EMBED_FILE(starter_schema, "schema/film.schema.json");
extern const char starter_film[], starter_gitignore[], starter_schema[];

static const struct {
    const char *name;
    const char *text; // NULL for what the bake writes
    bool optional;    // one that is there already is kept in its place
} FILES[] = {
    {"film.yaml", starter_film, false},
    {"baked.yaml", NULL, false},
    {"film.schema.json", starter_schema, true},
    {".gitignore", starter_gitignore, true},
};

// A link that leads nowhere is somebody's too.
static bool is_taken(const char *path) {
    struct stat found;
    return lstat(path, &found) == 0;
}

// `film` is where its text lies until it is put in place.
static bool save_baked(const char *film, const char *path, Error *error) {
    Report report = {0};
    Baking baking = {0};
    Project *project = project_load_unbaked(film, &report);
    bool saved = project && bake_film(&project->film, &baking, &report)
                     ? outfile_save(path, baking.text, baking.size, error)
                     : error_set(error, "cannot bake %s: %s", path, report.findings[0].message);
    free(baking.text);
    project_destroy(project);
    report_release(&report);
    return saved;
}

// The film comes first.
static bool save(Arena *arena, const char *const *paths, const char *const *texts, int count,
                 Error *error) {
    pending_hold();
    Outfile *film = outfile_open(paths[0], error);
    if (!film)
        return false;
    const char *draft = arena_format(arena, "%s", outfile_temporary_path(film));
    fputs(texts[0], outfile_stream(film));
    bool saved = outfile_commit(film, error);
    for (int i = 1; i < count && saved; i++)
        saved = texts[i] ? outfile_save(paths[i], texts[i], strlen(texts[i]), error)
                         : save_baked(draft, paths[i], error);
    return saved && pending_publish(error);
}

static void say_what_is_next(const Session *session, const char *folder) {
    session_note(session, "Next:");
    if (strcmp(folder, ".") != 0)
        session_note(session, "  cd %s", terminal_shell_path(session->arena, folder));
    session_note(session,
                 "  dowel render    # makes out/film.mp4\n"
                 "  dowel review    # shows it against its score, in out/review/index.html\n"
                 "Then change film.yaml. `dowel check` finds mistakes.");
}

static Status run(Session *session, Error *error) {
    const char *folder = session->options.operand;
    if (!*folder) {
        error_set(error, "the folder's name is empty; for this folder, give a dot");
        return STATUS_ERROR;
    }
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    const char *paths[COUNT_OF(FILES)], *texts[COUNT_OF(FILES)];
    int count = 0;
    for (int i = 0; i < COUNT_OF(FILES); i++) {
        const char *path = arena_format(session->arena, "%s%s%s", folder, slash, FILES[i].name);
        if (!is_taken(path)) {
            texts[count] = FILES[i].text;
            paths[count++] = path;
        } else if (!FILES[i].optional) {
            error_set(error, "%s is there already, so nothing was written; name another folder",
                      path);
            return STATUS_ERROR;
        }
    }
    if (!save(session->arena, paths, texts, count, error))
        return STATUS_ERROR;
    session_note_files(session, paths, count);
    if (!options_have(&session->options, OPTION_JSON))
        say_what_is_next(session, folder);
    return STATUS_DONE;
}

const Command new_command = {
    .name = "new",
    .synopsis = "DIR",
    .summary = "start a film: a puppet that walks, stops and speaks",
    .details = "Writes a short, commented film.yaml into DIR, with its baked leg angles, the\n"
               "format's JSON Schema for editors, and a .gitignore. It replaces no file.\n",
    .example = "dowel new hello && dowel check hello",
    .operand = OPERAND_TEXT,
    .options = OPTION_JSON,
    .run = run,
};
