// Text and other files that the build puts into the program. Paths are from the folder of the
// Makefile, which must name each file as a prerequisite of the object that embeds it.
#pragma once

#include <string.h>

#define EMBED_QUOTE(...) #__VA_ARGS__
#define EMBED_AS(symbol, directives)                                                               \
    __asm__(".pushsection .rodata\n.global " #symbol "\n" #symbol ":\n" directives                 \
            ".byte 0\n.popsection\n")

// Defines the array `symbol`: the file's bytes, and a 0.
#define EMBED_FILE(symbol, path) EMBED_AS(symbol, ".incbin \"" path "\"\n")

// Defines the array `symbol`: each name and the text of its file, both terminated, and a 0. `names`
// is a macro that lists them, with commas between.
// clang-format off
#define EMBED_TABLE(symbol, folder, names, ending)                                                 \
    EMBED_AS(symbol, ".irp name," EMBED_QUOTE(names) "\n"                                          \
                     ".asciz \"\\name\"\n"                                                         \
                     ".incbin \"" folder "/\\name\\()" ending "\"\n"                               \
                     ".byte 0\n"                                                                   \
                     ".endr\n")
// clang-format on

// The text that goes with a name of a table.
static inline const char *embedded_text(const char *name) {
    return name + strlen(name) + 1;
}

// The name after `name`, or the first for NULL. NULL after the last.
static inline const char *embedded_next(const char *table, const char *name) {
    const char *text = name ? embedded_text(name) : NULL;
    const char *next = text ? text + strlen(text) + 1 : table;
    return *next ? next : NULL;
}
