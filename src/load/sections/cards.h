// The `cards` section.
#pragma once

#include "load/reader.h"

void load_cards(Reader *reader, const Node *root);
