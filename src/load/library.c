#include "load/library.h"

#include <string.h>

#define QUOTE(...) #__VA_ARGS__
#define QUOTE_VALUE(...) QUOTE(__VA_ARGS__)

// For each of the Makefile's FIGURE_NAMES: the name and the text, each terminated. Then a 0.
// clang-format off
__asm__(".pushsection .rodata\n"
        ".global library_bundle\n"
        "library_bundle:\n"
        ".irp name," QUOTE_VALUE(FIGURE_NAMES) "\n"
        ".asciz \"\\name\"\n"
        ".incbin \"figures/\\name\\().yaml\"\n"
        ".byte 0\n"
        ".endr\n"
        ".byte 0\n"
        ".popsection\n");
// clang-format on

extern const char library_bundle[];

static const char *after(const char *text) {
    return text + strlen(text) + 1;
}

const char *library_next(const char *name) {
    const char *next = name ? after(after(name)) : library_bundle;
    return *next ? next : NULL;
}

const char *library_text(const char *name) {
    for (const char *known = library_next(NULL); known; known = library_next(known))
        if (!strcmp(known, name))
            return after(known);
    return NULL;
}

const char *library_list(Arena *arena) {
    const char *list = "";
    for (const char *name = library_next(NULL); name; name = library_next(name))
        list = arena_format(arena, "%s%s<%s>", list, *list ? ", " : "", name);
    return list;
}
