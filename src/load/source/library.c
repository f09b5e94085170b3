#include "load/source/source.h"

#include "core/base/embed.h"

#include <string.h>

EMBED_TABLE(library_bundle, "figures", FIGURE_NAMES, ".yaml");

extern const char library_bundle[];

const char *library_next(const char *name) {
    return embedded_next(library_bundle, name);
}

const char *library_text(const char *name) {
    for (const char *known = library_next(NULL); known; known = library_next(known))
        if (!strcmp(known, name))
            return embedded_text(known);
    return NULL;
}

const char *library_list(Arena *arena) {
    const char *list = "";
    for (const char *name = library_next(NULL); name; name = library_next(name))
        list = arena_format(arena, "%s%s<%s>", list, *list ? ", " : "", name);
    return list;
}
