#include "author/rewrite/rewrite.h"
#include "cli/support/command.h"
#include "cli/support/console.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static void print_json(const char *folder, const Undo *undo, const char *const *paths,
                       bool dry_run) {
    Json json = session_begin_json(paths, dry_run ? 0 : undo->changes.count, 0);
    json_string(&json, "command", undo->command);
    json_bool(&json, "interrupted", undo->unfinished);
    if (dry_run)
        changes_add_diff(&json, folder, &undo->changes);
    json_end(&json);
}

// The film is not loaded, since it need not load.
static Status run(Session *session, Error *error) {
    const char *film = session_film_path(session);
    bool dry_run = options_have(&session->options, OPTION_DRY_RUN);
    struct stat status;
    if (stat(film, &status) != 0) {
        error_set(error, "%s: cannot read it: %s", film, strerror(errno));
        return STATUS_ERROR;
    }
    const char *folder = S_ISDIR(status.st_mode) ? film : path_folder(session->arena, film);
    Undo undo;
    if (!changes_undo(session->arena, folder, dry_run, &undo, error))
        return STATUS_ERROR;
    const char **paths = ARENA_NEW(session->arena, const char *, undo.changes.count);
    for (int i = 0; i < undo.changes.count; i++)
        paths[i] = undo.changes.after[i].path;
    if (options_have(&session->options, OPTION_JSON))
        print_json(folder, &undo, paths, dry_run);
    else if (dry_run)
        changes_write_diff(stdout, folder, &undo.changes);
    else
        session_note_files(session, paths, undo.changes.count);
    session_note(session, "%s %s`%s`", dry_run ? "This would undo" : "Undid",
                 undo.unfinished ? "what was left of " : "",
                 terminal_plain(session->arena, undo.command));
    return STATUS_DONE;
}

const Command undo_command = {
    .name = "undo",
    .synopsis = "[FILM]",
    .summary = "take back the last retime or conform",
    .details = "Restores every byte that the last `retime` or `conform` changed in the film's\n"
               "folder, even if it was interrupted. If one of those files has been edited since,\n"
               "nothing is undone. Only the last change is kept.\n",
    .example = "dowel retime --from 1 --by 0.5\ndowel undo",
    .operand = OPERAND_FILM_UNLOADED,
    .options = OPTION_DRY_RUN | OPTION_JSON,
    .run = run,
};
