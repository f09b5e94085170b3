#include "core/base/utf8.h"

uint32_t utf8_next(const char **text) {
    static const uint32_t LEAST[] = {0, 0x80, 0x800, 0x10000}; // by the bytes that follow the first
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    if (bytes[0] < 0x80)
        return bytes[0];
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8)
        return UTF8_REPLACEMENT;
    int following = bytes[0] >= 0xf0 ? 3 : bytes[0] >= 0xe0 ? 2 : 1;
    uint32_t character = bytes[0] & 0x3fU >> following;
    for (int i = 1; i <= following; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return UTF8_REPLACEMENT;
        character = character << 6 | (bytes[i] & 0x3fU);
    }
    bool is_surrogate = character >= 0xd800 && character < 0xe000;
    if (character < LEAST[following] || character > 0x10ffff || is_surrogate)
        return UTF8_REPLACEMENT;
    *text += following;
    return character;
}

int utf8_length(const char *text) {
    const char *end = text;
    return utf8_next(&end) == UTF8_REPLACEMENT && end == text + 1 ? 0 : (int)(end - text);
}

bool utf8_is_control(uint32_t character) {
    return character < ' ' || (character >= 0x7f && character < 0xa0) ||
           (character >= 0x2028 && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069);
}
