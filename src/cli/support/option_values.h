// What the text after each option means.
#pragma once

#include "cli/support/options.h"

typedef struct {
    const char *const *words;
    int count;
} OptionChoices;

// The words that an option takes. None, when its value is not from a fixed list.
OptionChoices options_choices(OptionSet option);
// Stores the value of one option. `text` is not read for a switch.
bool options_read_value(Options *options, OptionSet option, const char *text, Error *error);
