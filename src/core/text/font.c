#include "core/text/font.h"

#include "core/base/embed.h"

EMBED_FILE(font_file, "src/core/text/GentiumBookPlus-Regular.ttf");
