#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): for realpath
#include "load/source/source.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *path_within(Arena *arena, const char *path, const char *folder) {
    char root[PATH_MAX], found[PATH_MAX];
    if (!realpath(folder, root) || !realpath(path, found))
        return NULL;
    size_t length = root[1] ? strlen(root) : 0;
    if (strncmp(found, root, length) != 0 || (found[length] && found[length] != '/'))
        return NULL;
    return arena_format(arena, "%s", found + length + (found[length] == '/'));
}

bool path_lies_within(Arena *arena, const char *path, const char *folder) {
    const char *above = path_folder(arena, path);
    while (access(above, F_OK) != 0 && strchr(above + 1, '/'))
        above = path_folder(arena, above);
    if (access(above, F_OK) != 0)
        above = path_folder(arena, above);
    const char *rest = strcmp(above, ".") ? path + strlen(above) : path;
    return !strstr(rest, "/../") && path_within(arena, above, folder);
}
