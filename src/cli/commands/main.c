#include "cli/support/command.h"
#include "cli/support/console.h"
#include "cli/support/output.h"
#include "cli/support/session.h"
#include "cli/support/signals.h"
#include "cli/support/version.h"
#include "core/base/memory.h"
#include "core/base/names.h"
#include "core/base/outfile.h"
#include "core/base/pending.h"
#include "core/base/utf8.h"
#include "load/source/source.h"

#include <errno.h>
#include <string.h>

// clang-format off
const Command *const COMMANDS[] = {
    &new_command,
    &render_command,
    &join_command,
    &still_command,
    &sheet_command,
    &pose_command,
    &probe_command, //
    &trace_command,
    &proof_command,
    &conform_command,
    &retime_command,
    &review_command,
    &mix_command,
    &say_command,
    &check_command,
    &bake_command,
    &undo_command,
    &figure_command,
    &import_command,
    &export_command,
    &hash_command,
    &manual_command,
    &completion_command,
};
// clang-format on
const int COMMAND_COUNT = COUNT_OF(COMMANDS);

OptionSet command_options(const Command *command) {
    return command->options | command->required | OPTIONS_ALWAYS;
}

char *command_operand_name(Arena *arena, const Command *command) {
    const char *name = command->synopsis + (command->synopsis[0] == '[');
    return arena_text(arena, name, strcspn(name, " ]"));
}

static Status print_version(void) {
    puts("dowel " DOWEL_VERSION);
    return STATUS_DONE;
}

static void print_overview(FILE *stream) {
    fputs("Dowel renders films of wooden puppets from text files.\n\n"
          "Usage: dowel COMMAND [FILM] [OPTIONS]\n\nCommands:\n",
          stream);
    for (int i = 0; i < COMMAND_COUNT; i++)
        fprintf(stream, "  %-10s %s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
    fputs("\nFILM is a film file, or a folder that holds film.yaml (by default, this one).\n"
          "`dowel COMMAND --help` gives a command's options and an example.\n"
          "To begin: dowel new my-film\n",
          stream);
}

static Status print_help(const Command *command) {
    printf("Usage: dowel %s%s%s\n\n%s\nOptions:\n", command->name, *command->synopsis ? " " : "",
           command->synopsis, command->details);
    options_describe(stdout, command_options(command));
    fputs("\nExample:\n  ", stdout);
    for (const char *c = command->example; *c; c++)
        printf("%c%s", *c, *c == '\n' ? "  " : "");
    putchar('\n');
    return STATUS_DONE;
}

// Prints a message when there is no such command.
static const Command *find_command(Arena *arena, const char *name) {
    Names names = {0};
    for (int i = 0; i < COMMAND_COUNT; i++)
        names_add(&names, arena, COMMANDS[i]->name);
    int index = names_find(&names, name);
    if (index >= 0)
        return COMMANDS[index];
    if (name[0] == '-')
        fprintf(stderr, "dowel: a command must come before %s\n", name);
    else
        fprintf(stderr, "dowel: unknown command \"%s\"; the nearest is \"%s\"\n", name,
                names_nearest(&names, name));
    fputs("Try `dowel --help`.\n", stderr);
    return NULL;
}

static Status refuse_usage(const Command *command, const char *message) {
    fprintf(stderr, "dowel %s: %s\nTry `dowel %s --help`.\n", command->name, message,
            command->name);
    return STATUS_ERROR;
}

static void protect_input(void *user, const char *path) {
    (void)user;
    outfile_protect(path);
}

static Status load_and_run(Session *session, const Command *command) {
    Error error = {""};
    source_pin(command->options & OPTION_DRY_RUN); // those that rewrite the film
    bool ready = command->operand != OPERAND_FILM || session_load_reporting(session);
    Status status = ready ? command->run(session, &error) : STATUS_ERROR;
    pending_drop_held();
    if (status == STATUS_ERROR && error.message[0])
        terminal_print_message(stderr, error.message);
    return status;
}

static bool flush_output(void) {
    if (fflush(stdout) == 0 && !ferror(stdout))
        return true;
    fprintf(stderr, "cannot write to standard output: %s\n", strerror(errno));
    clearerr(stdout);
    return false;
}

static void run_watched(Session *session, const void *command) {
    load_and_run(session, command);
    flush_output();
}

static Status run_command(Session *session, const Command *command, int count, char **arguments) {
    Options *options = &session->options;
    Error error = {""};
    if (!options_parse(options, count, arguments, command_options(command), &error))
        return refuse_usage(command, error.message);
    if (options_have(options, OPTION_HELP))
        return print_help(command);
    if (options_have(options, OPTION_VERSION))
        return print_version();
    if (command->operand == OPERAND_TEXT && !options->operand)
        return refuse_usage(command, arena_format(session->arena, "%s is needed",
                                                  command_operand_name(session->arena, command)));
    if (command->operand == OPERAND_NONE && options->operand)
        return refuse_usage(command,
                            arena_format(session->arena, "unexpected \"%s\"", options->operand));
    if (!options_require(options, command->required, &error) ||
        !ending_check(session->arena, options->output, command->endings, &error) ||
        !ending_check(session->arena, options->stems, NULL, &error))
        return refuse_usage(command, error.message);
    const char **names[] = {&options->at, &options->from, &options->to, &options->on};
    for (int i = 0; i < COUNT_OF(names); i++)
        *names[i] = utf8_nfc(session->arena, *names[i]);
    if (options_have(options, OPTION_WATCH)) {
        watch_runs(options, run_watched, command, &error);
        terminal_print_message(stderr, error.message);
        return STATUS_ERROR;
    }
    source_observe((SourceObserver){protect_input, NULL});
    return load_and_run(session, command);
}

// `arguments` leaves out the program's name.
static Status dispatch(Session *session, int count, char **arguments) {
    if (count < 1) {
        print_overview(stderr);
        return STATUS_ERROR;
    }
    const char *word = arguments[0];
    if (!strcmp(word, "--version"))
        return print_version();
    bool wants_help = !strcmp(word, "--help") || !strcmp(word, "-h") || !strcmp(word, "help");
    if (wants_help && count == 1) {
        print_overview(stdout);
        return STATUS_DONE;
    }
    const Command *command = find_command(session->arena, wants_help ? arguments[1] : word);
    if (!command)
        return STATUS_ERROR;
    return wants_help ? print_help(command) : run_command(session, command, count, arguments);
}

int main(int argc, char **argv) {
    signals_install_handlers();
    Session session = {.arena = arena_create()};
    Status status = dispatch(&session, argc - 1, argv + 1);
    if (!flush_output())
        status = STATUS_ERROR;
    session_close(&session);
    return (int)status;
}
