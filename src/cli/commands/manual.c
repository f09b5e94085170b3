// The man page, made from the tables that --help prints.
#include "cli/support/command.h"
#include "cli/support/version.h"

static const char OPENING[] =
    ".TH DOWEL 1 \"\" \"dowel " DOWEL_VERSION "\" \"User Commands\"\n"
    ".nh\n"
    ".ad l\n"
    ".SH NAME\n"
    "dowel \\- render films of wooden puppets from text files\n"
    ".SH SYNOPSIS\n"
    ".B dowel\n"
    ".I COMMAND\n"
    ".RI [ FILM ]\n"
    ".RI [ OPTIONS ]\n"
    ".SH DESCRIPTION\n"
    "A film is text: jointed puppets, shots, spoken lines and a score of timed beats.\n"
    "Dowel draws it, measures from the picture when each beat happens, synthesizes its sound,\n"
    "and writes an MP4.\n"
    "The same film always gives the same pixels and samples.\n"
    ".PP\n"
    ".I FILM\n"
    "is a film file, or a folder that holds film.yaml; the default is the current folder.\n"
    "The examples below run in a folder made by\n"
    ".BR \"dowel new\" .\n"
    ".SH OPTIONS\n"
    "Every command takes these.\n";

static const char CLOSING[] =
    ".SH EXIT STATUS\n"
    ".TP\n.B 0\nDone.\n"
    ".TP\n.B 1\nThe film was measured, and fails a check.\n"
    ".TP\n.B 2\nBad usage, bad input, a failure to write, or exhausted memory.\n"
    ".SH SEE ALSO\n"
    "The tutorial, the film format and the examples are in\n"
    ".I share/doc/dowel\n"
    "under the prefix that Dowel was installed to, such as /usr or /usr/local.\n"
    "Start with\n"
    ".IR docs/tutorial.md .\n";

// Prints whole lines of text, so that nothing in them is a request or gets a typographer's glyph.
static void print_lines(const char *text) {
    bool at_start = true;
    for (const char *c = text; *c; c++) {
        if (at_start && *c == '.')
            fputs("\\&", stdout);
        const char *escape = *c == '\\'   ? "\\e"
                             : *c == '-'  ? "\\-"
                             : *c == '\'' ? "\\(aq"
                             : *c == '`'  ? "\\(ga"
                                          : NULL;
        if (escape)
            fputs(escape, stdout);
        else
            putchar(*c);
        at_start = *c == '\n';
    }
    if (!at_start)
        putchar('\n');
}

static void print_options(Arena *arena, OptionSet set) {
    for (const OptionRow *row = NULL; (row = options_next(set, row));) {
        puts(".TP\n.B");
        print_lines(arena_format(arena, "%s--%s%s%s",
                                 row->letter ? arena_format(arena, "-%c, ", row->letter) : "",
                                 row->name, row->value ? " " : "", row->value ? row->value : ""));
        print_lines(row->help);
    }
}

static void print_command(Arena *arena, const Command *command) {
    puts(".SS");
    print_lines(arena_format(arena, "dowel %s%s%s", command->name, *command->synopsis ? " " : "",
                             command->synopsis));
    print_lines(command->details);
    print_options(arena, command_options(command) & ~OPTIONS_ALWAYS);
    puts(".PP\nExample:\n.RS 4\n.EX");
    print_lines(command->example);
    puts(".EE\n.RE");
}

static Status run(Session *session, Error *error) {
    (void)error;
    fputs(OPENING, stdout);
    print_options(session->arena, OPTIONS_ALWAYS);
    puts(".SH COMMANDS");
    for (int i = 0; i < COMMAND_COUNT; i++)
        print_command(session->arena, COMMANDS[i]);
    fputs(CLOSING, stdout);
    return STATUS_DONE;
}

const Command manual_command = {
    .name = "manual",
    .synopsis = "",
    .summary = "print the man page",
    .details = "Prints the help of every command as a man page, in roff. `man -l` reads it.\n",
    .example = "dowel manual > dowel.1",
    .operand = OPERAND_NONE,
    .run = run,
};
