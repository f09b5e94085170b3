#include "core/base/utf8.h"

#include "core/base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { LONGEST_MAPPED = 1024 }; // bytes; utf8proc sorts a run of accents in quadratic time

uint32_t utf8_next(const char **text) {
    utf8proc_int32_t character;
    utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)*text, -1, &character);
    *text += length > 0 ? length : 1;
    return length > 0 ? (uint32_t)character : UTF8_REPLACEMENT;
}

int utf8_length(const char *text) {
    utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)text, -1, &(utf8proc_int32_t){0});
    return length > 0 ? (int)length : 0;
}

bool utf8_is_valid(const char *text) {
    for (int length; *text && (length = utf8_length(text));)
        text += length;
    return !*text;
}

bool utf8_is_control(uint32_t character) {
    return character < ' ' || (character >= 0x7f && character < 0xa0) ||
           (character >= 0x2028 && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069);
}

uint32_t utf8_base_letter(uint32_t character) {
    utf8proc_int32_t base = (utf8proc_int32_t)character;
    utf8proc_category_t category = utf8proc_category(base);
    if (category == UTF8PROC_CATEGORY_LU || category == UTF8PROC_CATEGORY_LL)
        utf8proc_decompose_char(base, &base, 1, UTF8PROC_DECOMPOSE, NULL);
    return (uint32_t)base;
}

int utf8_width(const char *text) {
    int width = 0;
    while (*text)
        width += utf8proc_charwidth((utf8proc_int32_t)utf8_next(&text));
    return width;
}

static const char *compose(Arena *arena, const char *text, utf8proc_option_t options) {
    if (strlen(text) > LONGEST_MAPPED)
        return text;
    uint8_t *mapped;
    options |= UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE;
    utf8proc_ssize_t length = utf8proc_map((const uint8_t *)text, 0, &mapped, options);
    if (length == UTF8PROC_ERROR_NOMEM)
        memory_exhausted();
    if (length >= 0)
        text = arena_text(arena, (const char *)mapped, (size_t)length);
    free(mapped);
    return text;
}

const char *utf8_nfc(Arena *arena, const char *text) {
    for (const char *at = text; at && *at; at++)
        if (*at & 0x80) // ASCII is in NFC already
            return compose(arena, text, 0);
    return text;
}

const char *utf8_fold(Arena *arena, const char *text) {
    return compose(arena, text, UTF8PROC_CASEFOLD);
}
