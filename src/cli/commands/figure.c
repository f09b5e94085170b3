#include "cli/support/command.h"
#include "load/source/source.h"

#include <string.h>

static Status run(Session *session, Error *error) {
    const char *name = session->options.operand;
    if (!name) {
        for (name = library_next(NULL); name; name = library_next(name))
            puts(name);
        return STATUS_DONE;
    }
    if (source_is_figure(name))
        name = arena_text(session->arena, name + 1, strlen(name) - 2);
    const char *text = library_text(name);
    if (!text) {
        error_set(error, "there is no figure <%s>; the built-in ones are %s", name,
                  library_list(session->arena));
        return STATUS_ERROR;
    }
    fputs(text, stdout);
    return STATUS_DONE;
}

const Command figure_command = {
    .name = "figure",
    .synopsis = "[NAME]",
    .summary = "list the built-in figures, or print the text of one",
    .details =
        "A film uses a built-in figure with `include: [<NAME>]`. Its text shows its joints,\n"
        "materials, controls, poses and gaits, and a copy is a start for one of your own.\n",
    .example = "dowel figure person > mine.yaml",
    .operand = OPERAND_FILM_UNLOADED,
    .run = run,
};
