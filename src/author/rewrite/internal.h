// What the files of this module share.
#pragma once

#include "author/rewrite/rewrite.h"

#include <string.h>

static inline bool same_bytes(FileBytes a, FileBytes b) {
    return a.size == b.size && !memcmp(a.bytes, b.bytes, a.size);
}

// Whether a path within the film's folder has a part that starts with a dot. No such file is ever
// changed, so that a record from a stranger cannot reach `..`, or the likes of .git/config.
static inline bool is_hidden(const char *name) {
    return name[0] == '.' || strstr(name, "/.");
}
