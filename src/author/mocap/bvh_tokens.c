#include "author/mocap/bvh_tokens.h"

#include "core/base/ascii.h"
#include "core/base/memory.h"
#include "load/source/lookalikes.h"
#include "load/source/numerals.h"

#include <math.h>
#include <string.h>

enum { LONGEST_NUMBER = 400, LONGEST_QUOTED = 40 };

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
    for (size_t i = 0; i < word.length; i++)
        if (ascii_lower(word.text[i]) != keyword[i])
            return false;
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

bool word_number(BvhToken word, double *value) {
    bool has_sign = word.length && (*word.text == '-' || *word.text == '+');
    *value = NAN;
    if (is_not_finite((BvhToken){word.text + has_sign, word.length - has_sign, word.origin}))
        return true;
    if (word.length > LONGEST_NUMBER)
        return false;
    char text[LONGEST_NUMBER + 1];
    memcpy(text, word.text, word.length);
    text[word.length] = '\0';
    return numeral_read(text, value) == text + word.length;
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
