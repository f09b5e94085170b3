#include "load/words.h"

#include <string.h>

int words_index(const char *words, const char *word) {
    size_t length = strlen(word);
    for (int index = 0; *words; index++) {
        size_t span = strcspn(words, " ");
        if (span == length && !strncmp(words, word, length))
            return index;
        words += span + (words[span] == ' ');
    }
    return -1;
}

Names words_split(Arena *arena, const char *words) {
    Names names = {0};
    while (*words) {
        size_t span = strcspn(words, " ");
        names_add(&names, arena, arena_text(arena, words, span));
        words += span + (words[span] == ' ');
    }
    return names;
}
