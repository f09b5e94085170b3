#include "load/source/source.h"

#include "core/base/utf8.h"

#include <stdlib.h>
#include <string.h>

static const char DIGITS[] = "0123456789", MINUS[] = "\u2212";

static const char *after_sign(const char *text) {
    if (!strncmp(text, MINUS, strlen(MINUS)))
        return text + strlen(MINUS);
    return text + (*text == '-' || *text == '+');
}

// The end of the number without a sign that starts `at`, or NULL. strtod alone would also take
// hex, "inf" and "nan".
static const char *unsigned_end(const char *at, char mark) {
    size_t whole = strspn(at, DIGITS),
           fraction = at[whole] == mark ? strspn(at + whole + 1, DIGITS) : 0;
    if (!whole && !fraction)
        return NULL;
    at += whole + (at[whole] == mark) + fraction;
    if (*at != 'e' && *at != 'E')
        return at;
    at += 1 + (at[1] == '-' || at[1] == '+');
    size_t exponent = strspn(at, DIGITS);
    return exponent ? at + exponent : NULL;
}

const char *numeral_read(const char *text, double *value) {
    const char *digits = after_sign(text), *end = unsigned_end(digits, '.');
    if (end) // strtod wants a point because Dowel never calls setlocale()
        *value = (digits > text && *text != '+' ? -1 : 1) * strtod(digits, NULL);
    return end;
}

bool numeral_is_whole(const char *text) {
    const char *digits = after_sign(text);
    return *digits && !digits[strspn(digits, DIGITS)];
}

bool numeral_has_mark(const char *text, char mark) {
    const char *end = strchr(text, mark) ? unsigned_end(after_sign(text), mark) : NULL;
    return end && !*end;
}

bool numeral_may_be_thousands(const char *text) {
    const char *digits = after_sign(text);
    size_t whole = strspn(digits, DIGITS);
    return *digits != '0' && whole >= 1 && whole <= 3 && strlen(digits + whole + 1) == 3;
}

bool numeral_has_groups(const char *text) {
    const char *at = after_sign(text);
    at += strspn(at, DIGITS);
    uint32_t mark = *at ? utf8_next(&at) : 0;
    if (strspn(at, DIGITS) != 3)
        return false;
    if (mark == '.')
        return at[3] == '.' || at[3] == ',';
    return mark == ',' || mark == ' ' || mark == '\'' || mark == 0xa0 || mark == 0x202f;
}

const char *numeral_with_point(Arena *arena, const char *text) {
    const char *comma = strchr(text, ',');
    return arena_format(arena, "%.*s.%s", (int)(comma - text), text, comma + 1);
}
