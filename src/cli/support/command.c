#include "cli/support/command.h"

#include <string.h>

OptionSet command_options(const Command *command) {
    return command->options | command->required | OPTIONS_ALWAYS;
}

char *command_operand_name(Arena *arena, const Command *command) {
    const char *name = command->synopsis + (command->synopsis[0] == '[');
    return arena_text(arena, name, strcspn(name, " ]"));
}
