// Completion for bash and zsh, made from the tables of commands and options.
#include "cli/support/command.h"
#include "cli/support/options.h"
#include "load/source/source.h"

#include <string.h>

typedef enum {
    OFFER_NOTHING,
    OFFER_FILMS,
    OFFER_FILES,
    OFFER_FOLDERS,
    OFFER_WORDS,
    OFFER_LIST
} ValueKind;

// What may stand in one place of a command line.
typedef struct {
    ValueKind kind;
    const char *words; // with spaces between. A list is several of them, with commas between
} Offer;

static Offer offer_for_placeholder(const char *name) {
    if (!strcmp(name, "DIR"))
        return (Offer){OFFER_FOLDERS, ""};
    bool is_file = !strcmp(name, "PATH") || strstr(name, "FILE") || strchr(name, '.');
    return (Offer){is_file ? OFFER_FILES : OFFER_NOTHING, ""};
}

static Offer offer_for_value(const OptionRow *row) {
    if (!row->choices)
        return offer_for_placeholder(row->value);
    return (Offer){strcmp(row->value, "LIST") ? OFFER_WORDS : OFFER_LIST, row->choices};
}

static Offer offer_for_operand(Arena *arena, const Command *command) {
    if (command == &figure_command) {
        const char *words = "";
        for (const char *name = NULL; (name = library_next(name));)
            words = arena_format(arena, "%s %s", words, name);
        return (Offer){OFFER_WORDS, words};
    }
    char *name = command_operand_name(arena, command);
    if (!strcmp(name, "FILM"))
        return (Offer){command == &join_command ? OFFER_FILES : OFFER_FILMS, ""};
    if (!strchr(name, '|'))
        return offer_for_placeholder(name);
    for (char *bar; (bar = strchr(name, '|'));)
        *bar = ' ';
    return (Offer){OFFER_WORDS, name};
}

static const char BASH_OPENING[] =
    "# bash completion for dowel. Written by `dowel completion bash`.\n"
    "_dowel_offer() {\n"
    "    local kind=$1 words=$2 before=\n"
    "    case $kind in\n"
    "    list) before=${current%\"${current##*,}\"} ;;\n"
    "    films | files | folders) compopt -o filenames 2>/dev/null ;;\n"
    "    esac\n"
    "    mapfile -t COMPREPLY < <(case $kind in\n"
    "        words | list) compgen -P \"$before\" -W \"$words\" -- \"${current#\"$before\"}\" ;;\n"
    "        files) compgen -f -- \"$current\" ;;\n"
    "        folders) compgen -d -- \"$current\" ;;\n"
    "        films)\n"
    "            compgen -d -- \"$current\"\n"
    "            compgen -f -- \"$current\" | grep -E '\\.(ya?ml|json)$'\n"
    "            ;;\n"
    "        esac)\n"
    "}\n\n"
    "_dowel() {\n"
    "    local current=$2 previous=$3 options operand\n"
    "    # bash parts --option=value into three words.\n"
    "    [[ $current == = ]] && current=\n"
    "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}\n";

static void print_bash_offer(Offer offer) {
    static const char *const names[] = {
        [OFFER_NOTHING] = "nothing", [OFFER_FILMS] = "films", [OFFER_FILES] = "files",
        [OFFER_FOLDERS] = "folders", [OFFER_WORDS] = "words", [OFFER_LIST] = "list"};
    printf("%s '%s'", names[offer.kind], offer.words);
}

static void print_bash(Arena *arena) {
    fputs(BASH_OPENING, stdout);
    fputs("    if ((COMP_CWORD == 1)) || [[ $COMP_CWORD == 2 && $previous == help ]]; then\n"
          "        _dowel_offer words '",
          stdout);
    for (int i = 0; i < COMMAND_COUNT; i++)
        printf("%s ", COMMANDS[i]->name);
    puts("help --help --version'\n        return\n    fi\n    case $previous in");
    for (const OptionRow *row = NULL; (row = options_next(~(OptionSet)0, row));) {
        if (!row->value)
            continue;
        printf("    --%s%s) _dowel_offer ", row->name,
               row->letter ? arena_format(arena, " | -%c", row->letter) : "");
        print_bash_offer(offer_for_value(row));
        puts("; return ;;");
    }
    puts("    esac\n    case ${COMP_WORDS[1]} in");
    for (int i = 0; i < COMMAND_COUNT; i++) {
        printf("    %s) operand=(", COMMANDS[i]->name);
        print_bash_offer(offer_for_operand(arena, COMMANDS[i]));
        fputs(") options='", stdout);
        for (const OptionRow *row = NULL; (row = options_next(command_options(COMMANDS[i]), row));)
            printf(" --%s", row->name);
        puts("' ;;");
    }
    puts("    esac\n"
         "    [[ $current == -* ]] && operand=(words \"$options\")\n"
         "    _dowel_offer \"${operand[@]}\"\n"
         "}\n\n"
         "complete -F _dowel dowel");
}

// Prints a description that lies within single quotes.
static void print_zsh_text(const char *text) {
    for (const char *c = text; *c; c++) {
        if (*c == '\'')
            fputs("'\\''", stdout);
        else
            printf("%s%c", strchr("[]:\\", *c) ? "\\" : "", *c);
    }
}

// Prints the `:message:action` that ends a specification for _arguments, and its closing quote.
static void print_zsh_offer(const char *message, Offer offer) {
    static const char *const actions[][2] = {
        [OFFER_NOTHING] = {" ", ""},    [OFFER_FILMS] = {"_files -g \"*.(yaml|yml|json)\"", ""},
        [OFFER_FILES] = {"_files", ""}, [OFFER_FOLDERS] = {"_files -/", ""},
        [OFFER_WORDS] = {"(", ")"},     [OFFER_LIST] = {"_values -s , word ", ""}};
    putchar(':');
    print_zsh_text(message);
    printf(":%s%s%s'", actions[offer.kind][0], offer.words, actions[offer.kind][1]);
}

static void print_zsh_option(const OptionRow *row) {
    if (row->letter)
        printf(" \\\n            '(-%c --%s)'{-%c%s,--%s%s}'[", row->letter, row->name, row->letter,
               row->value ? "+" : "", row->name, row->value ? "=" : "");
    else
        printf(" \\\n            '--%s%s[", row->name, row->value ? "=" : "");
    print_zsh_text(row->help);
    putchar(']');
    if (row->value)
        print_zsh_offer(row->value, offer_for_value(row));
    else
        putchar('\'');
}

static void print_zsh(Arena *arena) {
    puts("#compdef dowel\n"
         "# zsh completion for dowel. Written by `dowel completion zsh`.\n"
         "_dowel() {\n"
         "    local -a summaries=(");
    for (int i = 0; i < COMMAND_COUNT; i++) {
        printf("        '%s:", COMMANDS[i]->name);
        print_zsh_text(COMMANDS[i]->summary);
        puts("'");
    }
    puts("        'help:show the help of a command'\n"
         "    )\n"
         "    if ((CURRENT == 2)) || [[ $CURRENT == 3 && $words[2] == help ]]; then\n"
         "        _describe command summaries\n"
         "        return\n"
         "    fi\n"
         "    shift words\n"
         "    ((CURRENT--))\n"
         "    case $words[1] in");
    for (int i = 0; i < COMMAND_COUNT; i++) {
        const Command *command = COMMANDS[i];
        printf("    %s)\n        _arguments -S", command->name);
        for (const OptionRow *row = NULL; (row = options_next(command_options(command), row));)
            print_zsh_option(row);
        if (command->operand != OPERAND_NONE) {
            printf(" \\\n            '%s", command->options & OPTION_OPERANDS ? "*" : "");
            print_zsh_offer(command_operand_name(arena, command),
                            offer_for_operand(arena, command));
        }
        puts("\n        ;;");
    }
    puts("    esac\n"
         "}\n\n"
         "# Loaded from $fpath, this file is the function. Otherwise it is being sourced.\n"
         "if [[ $funcstack[1] == _dowel ]]; then _dowel \"$@\"; else compdef _dowel dowel; fi");
}

static Status run(Session *session, Error *error) {
    const char *shell = session->options.operand;
    if (!strcmp(shell, "bash")) {
        print_bash(session->arena);
    } else if (!strcmp(shell, "zsh")) {
        print_zsh(session->arena);
    } else {
        error_set(error, "there is completion for bash and zsh, not for \"%s\"", shell);
        return STATUS_ERROR;
    }
    return STATUS_DONE;
}

const Command completion_command = {
    .name = "completion",
    .synopsis = "bash|zsh",
    .summary = "print the script that completes these commands in a shell",
    .details = "Prints a script that completes commands, options, their values and files.\n"
               "Installing Dowel puts both scripts where the shells look for them.\n",
    .example = "source <(dowel completion bash)",
    .operand = OPERAND_TEXT,
    .run = run,
};
