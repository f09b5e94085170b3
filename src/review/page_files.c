#include "review/page_files.h"

#include <stdint.h>
#include <string.h>

#define QUOTE(...) #__VA_ARGS__
#define QUOTE_VALUE(...) QUOTE(__VA_ARGS__)

// For each of the Makefile's PAGE_NAMES: the name, a size of 32 bits, and the bytes. Then a 0.
// clang-format off
__asm__(".pushsection .rodata\n"
        ".global page_bundle\n"
        "page_bundle:\n"
        ".irp name," QUOTE_VALUE(PAGE_NAMES) "\n"
        ".asciz \"\\name\"\n"
        ".4byte 2f - 1f\n"
        "1: .incbin \"src/review/page/\\name\"\n"
        "2:\n"
        ".endr\n"
        ".byte 0\n"
        ".popsection\n");
// clang-format on

extern const char page_bundle[];

bool page_file_next(PageFile *file) {
    const char *name = file->name ? file->bytes + file->size : page_bundle;
    if (!*name)
        return false;
    const char *head = name + strlen(name) + 1;
    uint32_t size;
    memcpy(&size, head, sizeof size);
    *file = (PageFile){name, head + sizeof size, size};
    return true;
}
