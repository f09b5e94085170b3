#include "load/diagnostics/diagnostics.h"

#include "core/base/names.h"
#include "load/source/source.h"

#include <stdlib.h>
#include <string.h>

// Digits too, since a row numbers its parts.
static const char BETWEEN[] = " \t\r\n:,[]{}\"'._*0123456789";
// What a star or an axis adds to a name as it was written.
static const char ADDED[] = "left right yaw pitch roll x y z phase";

// NULL at the text's end.
static const char *next_word(Arena *arena, const char **text) {
    const char *start = *text + strspn(*text, BETWEEN);
    size_t length = strcspn(start, BETWEEN);
    *text = start + length;
    return length ? arena_text(arena, start, length) : NULL;
}

static void add_text(Unread *unread, Arena *arena, const char *text) {
    for (const char *word; (word = next_word(arena, &text));)
        names_intern(&unread->words, arena, word);
}

void unread_add_node(Unread *unread, Arena *arena, const Node *node) {
    if (node->key && node->count)
        add_text(unread, arena, node->key);
    for (int i = 0; i < node->count; i++) {
        const Node *item = node->items[i];
        if (item->key && !strcmp(item->key, "name"))
            add_text(unread, arena, item->text);
        else
            add_text(unread, arena, item->key ? item->key : item->text);
        unread_add_node(unread, arena, item);
    }
}

void unread_add_file(Unread *unread, Arena *arena, const char *path) {
    Report ignored = {0};
    SourceText source;
    bool seen = encoding_read(&source, path, (Origin){0}, &ignored) &&
                encoding_check(source, path, &ignored);
    if (seen)
        add_text(unread, arena, source.bytes);
    unread->anything |= !seen || names_find(&unread->words, "include") >= 0;
    free(source.bytes);
    report_release(&ignored);
}

bool unread_may_define(const Unread *unread, Arena *arena, const char *name) {
    if (unread->anything || !unread->words.count)
        return unread->anything;
    bool found = false;
    for (const char *word; (word = next_word(arena, &name));) {
        if (names_find(&unread->words, word) >= 0)
            found = true;
        else if (words_index(ADDED, word) < 0)
            return false;
    }
    return found;
}
