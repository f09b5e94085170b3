#include "text/font.h"

#include "base/embed.h"

EMBED_FILE(font_file, "src/text/GentiumBookPlus-Regular.ttf");
