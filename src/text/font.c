#include "text/font.h"

// The path is from the folder of the Makefile, which also names the file as a prerequisite.
__asm__(".pushsection .rodata\n"
        ".global font_file\n"
        "font_file:\n"
        ".incbin \"src/text/GentiumBookPlus-Regular.ttf\"\n"
        ".popsection\n");
