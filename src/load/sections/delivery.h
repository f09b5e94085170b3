// What a line says of how it is spoken: `stress`, `pitch`, `pace` and `phonemes`.
#pragma once

#include "load/reader.h"

// A voice's `phonemes`, which may name any word.
Pronunciations read_pronunciations(Reader *reader, const Node *map);
// `node` is the line. Its own phonemes come before `inherited`, which are its voice's.
Delivery read_delivery(Reader *reader, const Node *node, const char *text,
                       Pronunciations inherited);
