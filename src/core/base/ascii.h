// Classes of ASCII characters. Those of <ctype.h> depend on the locale.
#pragma once

#include <stdbool.h>

static inline char ascii_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool ascii_is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool ascii_is_letter(char c) {
    return ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z';
}

static inline bool ascii_is_alphanumeric(char c) {
    return ascii_is_digit(c) || ascii_is_letter(c);
}
