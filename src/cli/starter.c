#include "cli/starter.h"

// The path is from the folder of the Makefile. packaging/rules.mk names it as a prerequisite.
#define EMBED(name, path)                                                                          \
    __asm__(".pushsection .rodata\n"                                                               \
            ".global " #name "\n" #name ":\n"                                                      \
            ".incbin \"" path "\"\n"                                                               \
            ".byte 0\n"                                                                            \
            ".popsection\n")

EMBED(starter_film, "src/cli/starter/film.yaml");
EMBED(starter_gitignore, "src/cli/starter/gitignore");
EMBED(starter_schema, "schema/film.schema.json");
