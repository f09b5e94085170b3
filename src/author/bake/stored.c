#include "author/bake/internal.h"
#include "core/base/memory.h"
#include "load/source/source.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool bake_may_replace(const char *path) {
    if (access(path, F_OK) != 0)
        return true;
    Arena *arena = arena_create();
    Report ignored = {0};
    bool is_baked = node_get(document_read(arena, path, (Origin){0}, &ignored), "baked");
    report_release(&ignored);
    arena_destroy(arena);
    return is_baked;
}

bool bake_is_unedited(const char *path, const Baking *fresh) {
    Report ignored = {0};
    SourceText source;
    bool read = source_read(&source, path, (Origin){0}, &ignored);
    report_release(&ignored);
    if (!read)
        return false;
    char *text = memory_alloc(source.size + 2, 1), *end = text;
    for (size_t i = strncmp(source.bytes, "\xef\xbb\xbf", 3) ? 0 : 3; i < source.size; i++)
        if (source.bytes[i] != '\r')
            *end++ = source.bytes[i];
    while (end > text && end[-1] == '\n')
        *--end = '\0';
    *end++ = '\n';
    size_t heading = (size_t)(strstr(fresh->text, fresh->fingerprint) - fresh->text);
    bool unedited = !strncmp(text, fresh->text, heading);
    if (unedited) {
        char *body;
        uint64_t fingerprint = strtoull(text + heading, &body, 16);
        unedited = !strncmp(body, "\"\n", 2) &&
                   fingerprint == hash_bytes(0, body + 2, (size_t)(end - body - 2));
    }
    free(text);
    free(source.bytes);
    return unedited;
}

bool bake_has_own_keys(const char *path) {
    Arena *arena = arena_create();
    bool edited = access(path, F_OK) == 0 && keyfile_examine(arena, path).state == KEYS_EDITED;
    arena_destroy(arena);
    return edited;
}

bool bake_is_current(const Film *film, const char *path) {
    Arena *arena = arena_create();
    char inputs[BAKE_HASH_BYTES];
    bake_inputs_hash(film, inputs);
    const char *stored = keyfile_examine(arena, path).inputs;
    bool is_current = stored && !strcmp(stored, inputs);
    arena_destroy(arena);
    return is_current;
}
