#include "author/mocap/bvh_tokens.h"

#include "core/base/memory.h"
#include "load/source/lookalikes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NUMBER = 400, LONGEST_QUOTED = 40, LARGEST_EXPONENT = 9999 };

static bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\f' || c == '\v' || c == '\x1a'; // ^Z ends a DOS file
}

static bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static bool is_brace(char c) {
    return c == '{' || c == '}';
}

static BvhToken start_word(BvhTokens *words) {
    while (words->at < words->end && is_blank(*words->at))
        words->at++;
    return (BvhToken){
        words->at, 0, {words->path, words->line, (int)(words->at - words->line_start) + 1}};
}

BvhToken words_in_line(BvhTokens *words) {
    BvhToken word = start_word(words);
    while (words->at < words->end) {
        char c = *words->at;
        if (is_blank(c) || is_line_end(c) || (is_brace(c) && word.length))
            break;
        words->at++;
        word.length++;
        if (is_brace(c) || c == ':')
            break;
    }
    return word;
}

BvhToken words_next(BvhTokens *words) {
    for (;;) {
        BvhToken word = words_in_line(words);
        if (word.length || words->at == words->end)
            return word;
        if (*words->at++ == '\r' && words->at < words->end && *words->at == '\n')
            words->at++;
        words->line++;
        words->line_start = words->at;
    }
}

BvhToken words_name(BvhTokens *words) {
    BvhToken word = start_word(words);
    for (; words->at < words->end && !is_line_end(*words->at) && *words->at != '{'; words->at++)
        if (!is_blank(*words->at))
            word.length = (size_t)(words->at + 1 - word.text);
    return word;
}

bool word_is(BvhToken word, const char *keyword) {
    if (word.length != strlen(keyword))
        return false;
    for (size_t i = 0; i < word.length; i++) {
        char c = word.text[i];
        if ((c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c) != keyword[i])
            return false;
    }
    return true;
}

static bool is_not_finite(BvhToken word) {
    static const char *const SPELLINGS[] = {"nan",      "nan(ind)", "inf",    "infinity",
                                            "1.#qnan",  "1.#ind",   "1.#inf", "1.#qnan0",
                                            "1.#ind00", "1.#inf00"};
    for (int i = 0; i < COUNT_OF(SPELLINGS); i++)
        if (word_is(word, SPELLINGS[i]))
            return true;
    return false;
}

static bool is_digit_at(const char *at, const char *end) {
    return at < end && *at >= '0' && *at <= '9';
}

// Steps past any sign, and says whether it was a minus.
static bool read_sign(const char **at, const char *end) {
    return *at < end && (**at == '-' || **at == '+') && *(*at)++ == '-';
}

// strtod() is given the digits and an exponent, with no point for a locale to disagree about.
bool word_number(BvhToken word, double *value) {
    const char *at = word.text, *end = at + word.length;
    bool negative = read_sign(&at, end);
    *value = NAN;
    if (is_not_finite((BvhToken){at, (size_t)(end - at), word.origin}))
        return true;
    if (word.length > LONGEST_NUMBER)
        return false;
    char digits[LONGEST_NUMBER + 16];
    int count = 0, decimals = 0, exponent = 0;
    while (is_digit_at(at, end))
        digits[count++] = *at++;
    if (at < end && *at == '.')
        for (at++; is_digit_at(at, end); decimals++)
            digits[count++] = *at++;
    if (at < end && (*at == 'e' || *at == 'E')) {
        at++;
        bool shrinks = read_sign(&at, end);
        if (!is_digit_at(at, end))
            return false;
        for (; is_digit_at(at, end); at++)
            exponent = exponent > LARGEST_EXPONENT ? exponent : exponent * 10 + (*at - '0');
        exponent = shrinks ? -exponent : exponent;
    }
    if (!count || at != end)
        return false;
    snprintf(digits + count, sizeof digits - (size_t)count, "e%d", exponent - decimals);
    *value = strtod(digits, NULL) * (negative ? -1 : 1);
    return true;
}

bool words_refuse(BvhTokens *words, BvhToken found, const char *wanted) {
    if (!found.length)
        return report_error(words->report, found.origin, "the %s ends where %s should be",
                            words->at == words->end ? "file" : "line", wanted);
    size_t length = found.length < LONGEST_QUOTED ? found.length : LONGEST_QUOTED;
    char *shown = arena_text(words->arena, found.text, length);
    const char *lookalike = lookalike_in(words->arena, shown, LOOKALIKE_ANY);
    if (lookalike)
        return report_error(words->report, found.origin, "expected %s: %s", wanted, lookalike);
    for (size_t i = 0; i < length; i++)
        if (shown[i] < ' ' || shown[i] > '~')
            shown[i] = '?';
    return report_error(words->report, found.origin, "expected %s, not '%s'", wanted, shown);
}
