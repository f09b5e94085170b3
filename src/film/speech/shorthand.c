#include "film/speech/internal.h"

#include "core/base/ascii.h"
#include "core/base/memory.h"

#include <string.h>

static const char DIGITS[] = "0123456789";

typedef struct {
    const char *sign, *one, *many;
} Unit;

// The length of `form`, if `at` starts with it as a whole word, or else 0. A small letter that
// starts the form also matches its capital.
static size_t match(const char *at, const char *form) {
    size_t length = strlen(form);
    bool same =
        (*at == *form || ascii_lower(*at) == *form) && strncmp(at + 1, form + 1, length - 1) == 0;
    return same && !(ascii_is_alphanumeric(form[length - 1]) && ascii_is_alphanumeric(at[length]))
               ? length
               : 0;
}

static void write_word(char **to, const char *word) {
    *to = stpcpy(stpcpy(*to, " "), word);
}

static void copy(const char **at, char **to, size_t length) {
    memcpy(*to, *at, length);
    *at += length;
    *to += length;
}

// Digits, with the commas and the point between them.
static size_t number_length(const char *at) {
    size_t length = strspn(at, DIGITS);
    while (length && (at[length] == ',' || at[length] == '.') && ascii_is_digit(at[length + 1]))
        length += 1 + strspn(at + length + 1, DIGITS);
    return length;
}

static size_t magnitude_length(const char *at) {
    static const char *const MAGNITUDES[] = {" thousand", " million", " billion", " trillion"};
    for (int i = 0; i < COUNT_OF(MAGNITUDES); i++)
        if (match(at, MAGNITUDES[i]))
            return strlen(MAGNITUDES[i]);
    return 0;
}

// "£2.50" is "2 pounds 50". flite knows dollars.
static bool expand_money(const char **at, char **to) {
    static const Unit CURRENCIES[] = {
        {"£", "pound", "pounds"}, {"€", "euro", "euros"}, {"¥", "yen", "yen"}};
    for (const Unit *unit = CURRENCIES; unit < CURRENCIES + COUNT_OF(CURRENCIES); unit++) {
        if (!match(*at, unit->sign))
            continue;
        *at += strlen(unit->sign);
        size_t length = number_length(*at), magnitude = magnitude_length(*at + length);
        bool has_change = !magnitude && length > 3 && (*at)[length - 3] == '.';
        size_t whole = has_change ? length - 3 : length + magnitude;
        bool is_one = whole == 1 && **at == '1';
        write_word(to, "");
        copy(at, to, whole);
        write_word(to, is_one ? unit->one : unit->many);
        write_word(to, "");
        if (has_change) {
            size_t zeros = strspn(*at + 1, "0");
            *at += 1 + zeros;
            copy(at, to, 2 - zeros);
        }
        return true;
    }
    return false;
}

static bool expand_unit(const char *text, const char **at, char **to) {
    // clang-format off
    static const Unit UNITS[] = {
        {"km/h", "kilometer an hour", "kilometers an hour"},
        {"mph", "mile an hour", "miles an hour"},
        {"km", "kilometer", "kilometers"},  {"cm", "centimeter", "centimeters"},
        {"mm", "millimeter", "millimeters"}, {"kg", "kilogram", "kilograms"},
        {"°C", "degree Celsius", "degrees Celsius"},
        {"°F", "degree Fahrenheit", "degrees Fahrenheit"},
        {"¢", "cent", "cents"},
        {"½", "and a half", "and a half"},  {"¼", "and a quarter", "and a quarter"},
        {"¾", "and three quarters", "and three quarters"}};
    // clang-format on
    const char *end = *at > text && (*at)[-1] == ' ' ? *at - 1 : *at, *start = end;
    while (start > text && (ascii_is_digit(start[-1]) || start[-1] == '.'))
        start--;
    if (start == end || !ascii_is_digit(end[-1]))
        return false;
    for (const Unit *unit = UNITS; unit < UNITS + COUNT_OF(UNITS); unit++) {
        if (match(*at, unit->sign)) {
            write_word(to, end - start == 1 && *start == '1' ? unit->one : unit->many);
            *at += strlen(unit->sign);
            return true;
        }
    }
    return false;
}

// flite would spell these, or take the dot for the end of a sentence.
static bool expand_abbreviation(const char **at, char **to) {
    static const char *const FORMS[][2] = {
        {"e.g.", "for example"}, {"i.e.", "that is"},    {"vs.", "versus"},
        {"Ms.", "Ms"},           {"Prof.", "professor"}, {"Capt.", "captain"},
        {"Sgt.", "sergeant"},    {"Mt.", "mount"},       {"approx.", "approximately"}};
    for (int i = 0; i < COUNT_OF(FORMS); i++) {
        if (match(*at, FORMS[i][0])) {
            write_word(to, FORMS[i][1]);
            write_word(to, "");
            *at += strlen(FORMS[i][0]);
            return true;
        }
    }
    if (strncmp(*at, "No. ", 4) != 0 || !ascii_is_digit((*at)[4]))
        return false;
    write_word(to, "number");
    *at += 3;
    return true;
}

// "1990s" is "19 nineties".
static bool expand_decade(const char **at, char **to) {
    static const char *const DECADES[] = {"hundreds", "tens",    "twenties", "thirties",
                                          "forties",  "fifties", "sixties",  "seventies",
                                          "eighties", "nineties"};
    size_t digits = strspn(*at, DIGITS);
    if ((digits != 2 && digits != 4) || !match(*at + digits - 1, "0s"))
        return false;
    bool millennium = digits == 4 && match(*at + 1, "000s");
    const char *end = *at + digits + 1, *decade = DECADES[(*at)[digits - 2] - '0'];
    copy(at, to, millennium ? 1 : digits - 2);
    write_word(to, millennium ? "thousands" : decade);
    *at = end;
    return true;
}

void shorthand_expand(const char *text, const char **at, char **to) {
    bool expanded = true;
    while (expanded && **at) {
        bool starts_word = *at == text || !ascii_is_alphanumeric((*at)[-1]);
        expanded = expand_money(at, to) || expand_unit(text, at, to) ||
                   (starts_word && (expand_abbreviation(at, to) || expand_decade(at, to)));
    }
}
