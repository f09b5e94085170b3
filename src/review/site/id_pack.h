// An id pass as runs, in base64. docs/internals/formats.md gives the format.
#pragma once

#include <stdint.h>

// `before` is the frame before, or NULL. Release the text with free().
char *id_pack(const uint16_t *ids, const uint16_t *before, int width, int height);
