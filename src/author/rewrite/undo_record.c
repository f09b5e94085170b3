#include "author/rewrite/internal.h"

#include "core/base/hash.h"
#include "core/base/limits.h"
#include "core/base/names.h"

#include <inttypes.h>
#include <limits.h>

static const char SIGNATURE[] = "dowel undo 1\n";
enum { SIZE_DIGITS = 10, FIELD_FRAME = SIZE_DIGITS + 2, CHECKSUM_BYTES = 16 + 1 };

typedef struct {
    const char *at, *end;
} Cursor;

static void write_checksum(char to[static CHECKSUM_BYTES + 1], const char *bytes, size_t size) {
    snprintf(to, CHECKSUM_BYTES + 1, "%016" PRIx64 "\n", hash_bytes(0, bytes, size));
}

static char *put_field(char *to, const char *bytes, size_t size) {
    to += snprintf(to, FIELD_FRAME, "%zu\n", size);
    memcpy(to, bytes, size);
    to[size] = '\n';
    return to + size + 1;
}

FileBytes undo_record_encode(Arena *arena, const UndoRecord *record) {
    const Changes *changes = &record->changes;
    size_t room = sizeof SIGNATURE + UNDO_COMMAND_BYTES + FIELD_FRAME + CHECKSUM_BYTES;
    for (int i = 0; i < changes->count; i++)
        room += strlen(changes->before[i].path) + changes->before[i].size + changes->after[i].size +
                3 * (size_t)FIELD_FRAME;
    if (room > UNDO_RECORD_BYTES || changes->count > LIMIT_FILES)
        return (FileBytes){0};
    char *bytes = arena_alloc(arena, room, 1), *to = stpcpy(bytes, SIGNATURE);
    to = put_field(to, record->command, strnlen(record->command, UNDO_COMMAND_BYTES));
    for (int i = 0; i < changes->count; i++) {
        to = put_field(to, changes->before[i].path, strlen(changes->before[i].path));
        to = put_field(to, changes->before[i].bytes, changes->before[i].size);
        to = put_field(to, changes->after[i].bytes, changes->after[i].size);
    }
    write_checksum(to, bytes, (size_t)(to - bytes));
    return (FileBytes){NULL, bytes, (size_t)(to - bytes) + CHECKSUM_BYTES};
}

static bool take_field(Cursor *cursor, FileBytes *field) {
    const char *at = cursor->at;
    uint64_t size = 0;
    while (at < cursor->end && at - cursor->at < SIZE_DIGITS && *at >= '0' && *at <= '9')
        size = 10 * size + (uint64_t)(*at++ - '0');
    if (at == cursor->at || size + 2 > (uint64_t)(cursor->end - at) || *at != '\n' ||
        at[size + 1] != '\n')
        return false;
    *field = (FileBytes){NULL, at + 1, size};
    cursor->at = at + size + 2;
    return true;
}

static const char *take_text(Arena *arena, Cursor *cursor, size_t most) {
    FileBytes field;
    if (!take_field(cursor, &field) || field.size > most || memchr(field.bytes, 0, field.size))
        return NULL;
    return arena_text(arena, field.bytes, field.size);
}

static bool leads_down(const char *name) {
    return *name && *name != '/' && name[strlen(name) - 1] != '/' && !strstr(name, "//") &&
           !is_hidden(name);
}

static bool take_changes(Arena *arena, Cursor *cursor, Changes *changes) {
    *changes = (Changes){ARENA_NEW(arena, FileBytes, LIMIT_FILES),
                         ARENA_NEW(arena, FileBytes, LIMIT_FILES), 0};
    for (Names names = {0}; cursor->at < cursor->end; changes->count++) {
        FileBytes *before = changes->before + changes->count;
        FileBytes *after = changes->after + changes->count;
        const char *name = take_text(arena, cursor, PATH_MAX);
        if (changes->count == LIMIT_FILES || !name || !leads_down(name) ||
            names_find(&names, name) >= 0 || !take_field(cursor, before) ||
            !take_field(cursor, after))
            return false;
        names_add(&names, arena, name);
        before->path = after->path = name;
    }
    return true;
}

bool undo_record_decode(Arena *arena, FileBytes file, UndoRecord *record) {
    size_t start = strlen(SIGNATURE);
    if (file.size < start + CHECKSUM_BYTES || memcmp(file.bytes, SIGNATURE, start) != 0)
        return false;
    Cursor cursor = {file.bytes + start, file.bytes + file.size - CHECKSUM_BYTES};
    char checksum[CHECKSUM_BYTES + 1];
    write_checksum(checksum, file.bytes, file.size - CHECKSUM_BYTES);
    if (memcmp(checksum, cursor.end, CHECKSUM_BYTES) != 0)
        return false;
    record->command = take_text(arena, &cursor, UNDO_COMMAND_BYTES);
    return record->command && take_changes(arena, &cursor, &record->changes);
}
