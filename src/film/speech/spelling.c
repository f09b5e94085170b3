
#include "core/base/ascii.h"
#include "core/base/memory.h"
#include "core/base/utf8.h"
#include "film/speech/internal.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint32_t first, last;
    const char *text;
} CharacterReading;

// clang-format off
static const CharacterReading READINGS[] = {
    {'\t', '\r', " "},      {'"', '"', " "},        {'#', '#', " number "}, {'&', '&', " and "},
    {'(', ')', ", "},       {'*', '*', " "},        {'+', '+', " plus "},   {'=', '=', " equals "},
    {'@', '@', " at "},     {'[', '[', ", "},       {']', ']', ", "},       {'_', '_', " "},
    {'`', '`', "'"},        {0xa0, 0xa1, " "},      {0xab, 0xab, " "},      {0xad, 0xad, ""},
    {0xb0, 0xb0, " degrees "},                      {0xbb, 0xbb, " "},      {0xbf, 0xbf, " "},
    {0xc6, 0xc6, "Ae"},     {0xd7, 0xd7, " times "},{0xde, 0xde, "Th"},     {0xdf, 0xdf, "ss"},
    {0xe6, 0xe6, "ae"},     {0xf7, 0xf7, " over "}, {0xfe, 0xfe, "th"},     {0x152, 0x152, "Oe"},
    {0x153, 0x153, "oe"},   {0x2bc, 0x2bc, "'"},    {0x300, 0x36f, ""},     {0x2000, 0x200a, " "},
    {0x2010, 0x2013, "-"},  {0x2014, 0x2015, ", "}, {0x2018, 0x201b, "'"},  {0x201c, 0x201f, " "},
    {0x2026, 0x2026, ", "}, {0x202f, 0x202f, " "},  {0x2212, 0x2212, " minus "},
    {0xbc, 0xbc, " a quarter "}, {0xbd, 0xbd, " a half "}, {0xbe, 0xbe, " three quarters "}};
// clang-format on

// Letters that Unicode does not decompose, and the ASCII letter that each is read as.
static const char UNDECOMPOSED[] = "ÐØðøĐđĦħıĲĳĸĿŀŁłŉŊŋŦŧſ", READ_AS[] = "DOdoDdHhiIikLlLlnNnTts";
_Static_assert(sizeof UNDECOMPOSED - 1 == 2 * (sizeof READ_AS - 1), "one letter for each");

// Writes the reading of `code` at `to`, and returns its end; NULL when it has none.
static char *write_reading(uint32_t code, char *to) {
    code = utf8_base_letter(code);
    for (int i = 0; i < COUNT_OF(READINGS); i++)
        if (code >= READINGS[i].first && code <= READINGS[i].last)
            return stpcpy(to, READINGS[i].text);
    for (const char *letter = UNDECOMPOSED, *plain = READ_AS; code >= 0x80 && *plain; plain++)
        if (utf8_next(&letter) == code)
            code = (uint32_t)*plain;
    if (code >= 0x80 || !(ascii_is_alphanumeric((char)code) || strchr(" !$%',-./:;?", (int)code)))
        return NULL;
    *to = (char)code;
    return to + 1;
}

static bool write_readings(const char *whole, char *to, Error *error) {
    for (const char *text = whole;;) {
        shorthand_expand(whole, &text, &to);
        if (!*text)
            return true;
        int length = utf8_length(text);
        if (length == 0)
            return error_set(error, "it is not UTF-8");
        const char *next = text;
        uint32_t code = utf8_next(&next);
        to = write_reading(code, to);
        if (!to && (code < ' ' || (code >= 0x7f && code < 0xa0)))
            return error_set(error, "it has the control character U+%04X", (unsigned)code);
        if (!to)
            return error_set(error, "'%.*s' (U+%04X) has no English reading; spell it out", length,
                             text, (unsigned)code);
        text += length;
    }
}

// A hyphen stays only where it joins two words or signs a number; two together are a dash.
static void settle_hyphens(char *text) {
    for (char *at = strchr(text, '-'); at; at = strchr(at + 1, '-')) {
        bool joined = at > text && ascii_is_alphanumeric(at[-1]);
        if (at[1] == '-') {
            at[0] = ',';
            at[1] = ' ';
        } else if (!(joined && ascii_is_alphanumeric(at[1])) && !ascii_is_digit(at[1])) {
            at[0] = ' ';
        }
    }
}

// An apostrophe outside a word is a quotation mark or a silent possessive. flite would pause at it.
static void settle_apostrophes(char *text) {
    for (char *at = strchr(text, '\''); at; at = strchr(at + 1, '\''))
        if (at == text || !ascii_is_alphanumeric(at[-1]) || !ascii_is_alphanumeric(at[1]))
            *at = ' ';
}

// A small letter written three times or more is drawn out, as in "nooo" and "goood". One is kept
// at the end of a word, and two inside it.
static void shorten_drawls(char *text) {
    char *to = text;
    for (const char *from = text; *from;) {
        size_t run = strspn(from, (char[]){*from, '\0'}), kept = run;
        if (run >= 3 && *from >= 'a' && *from <= 'z' && to > text && ascii_is_letter(to[-1]) &&
            ascii_lower(to[-1]) != *from && *from != 'i') // "viii" is a number
            kept = ascii_is_letter(from[run]) || *from == 'e' ? 2 : 1;
        memmove(to, from, kept);
        to += kept;
        from += run;
    }
    *to = '\0';
}

// Closes up the space before a mark that ends a phrase, which is heard only when it follows a word.
static void attach_marks(char *text) {
    char *to = text;
    for (const char *from = text; *from; from++) {
        if (strchr(",;:.!?", *from) && !ascii_is_alphanumeric(from[1]))
            while (to > text && to[-1] == ' ')
                to--;
        *to++ = *from;
    }
    *to = '\0';
}

static bool check_words(const char *text, Error *error) {
    bool has_word = false;
    int length = 0;
    for (const char *at = text; *at; at++) {
        has_word = has_word || ascii_is_alphanumeric(*at);
        length = *at == ' ' ? 0 : length + 1;
        if (length > LIMIT_WORD_LETTERS)
            return error_set(error, "it has a word of more than %d characters", LIMIT_WORD_LETTERS);
    }
    return has_word || error_set(error, "it has no words");
}

char *spelling_make_plain(const char *text, Error *error) {
    size_t length = strlen(text);
    if (length > LIMIT_LINE_BYTES) {
        error_set(error, "it is longer than %d bytes; split it into lines", LIMIT_LINE_BYTES);
        return NULL;
    }
    char *plain = memory_alloc(length + 1, SHORTHAND_GROWTH);
    if (write_readings(text, plain, error)) {
        settle_hyphens(plain);
        settle_apostrophes(plain);
        shorten_drawls(plain);
        attach_marks(plain);
        if (check_words(plain, error))
            return plain;
    }
    free(plain);
    return NULL;
}

bool spelling_next_word(const char **at, char word[LIMIT_WORD_LETTERS + 1]) {
    while (**at && !ascii_is_alphanumeric(**at))
        ++*at;
    const char *start = *at;
    size_t length = strcspn(start, " ");
    *at += length;
    while (length > 0 && !ascii_is_alphanumeric(start[length - 1]))
        length--;
    for (size_t i = 0; i < length; i++)
        word[i] = ascii_lower(start[i]);
    word[length] = '\0';
    return length > 0;
}
