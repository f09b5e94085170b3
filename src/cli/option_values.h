// What the text after each option means.
#pragma once

#include "cli/options.h"

// Stores the value of one option. `text` is not read for a switch.
bool options_read_value(Options *options, OptionSet option, const char *text, Error *error);
