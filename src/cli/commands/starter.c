#include "cli/starter.h"

#include "base/embed.h"

// packaging/rules.mk names these as prerequisites.
EMBED_FILE(starter_film, "src/cli/starter/film.yaml");
EMBED_FILE(starter_gitignore, "src/cli/starter/gitignore");
EMBED_FILE(starter_schema, "schema/film.schema.json");
