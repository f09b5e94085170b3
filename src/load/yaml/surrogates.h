// JSON escapes a character beyond U+FFFF as two halves, which libyaml refuses.
#pragma once

#include <stddef.h>

// Rewrites each such pair within double quotes as YAML's one escape. That is shorter, so spaces
// follow the closing quote, and all else keeps its line and column. `text` is as encoding_read()
// gives it.
void surrogates_join(char *text, size_t size);
