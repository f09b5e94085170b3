#include "author/mocap/internal.h"

#include "core/base/ascii.h"
#include "core/base/memory.h"
#include "load/source/source.h"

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

static BvhToken start_token(BvhTokens *tokens) {
    while (tokens->at < tokens->end && is_blank(*tokens->at))
        tokens->at++;
    return (BvhToken){
        tokens->at, 0, {tokens->path, tokens->line, (int)(tokens->at - tokens->line_start) + 1}};
}

BvhToken tokens_in_line(BvhTokens *tokens) {
    BvhToken token = start_token(tokens);
    while (tokens->at < tokens->end) {
        char c = *tokens->at;
        if (is_blank(c) || is_line_end(c) || (is_brace(c) && token.length))
            break;
        tokens->at++;
        token.length++;
        if (is_brace(c) || c == ':')
            break;
    }
    return token;
}

BvhToken tokens_next(BvhTokens *tokens) {
    for (;;) {
        BvhToken token = tokens_in_line(tokens);
        if (token.length || tokens->at == tokens->end)
            return token;
        if (*tokens->at++ == '\r' && tokens->at < tokens->end && *tokens->at == '\n')
            tokens->at++;
        tokens->line++;
        tokens->line_start = tokens->at;
    }
}

BvhToken tokens_name(BvhTokens *tokens) {
    BvhToken token = start_token(tokens);
    for (; tokens->at < tokens->end && !is_line_end(*tokens->at) && *tokens->at != '{';
         tokens->at++)
        if (!is_blank(*tokens->at))
            token.length = (size_t)(tokens->at + 1 - token.text);
    return token;
}

bool token_is(BvhToken token, const char *keyword) {
    if (token.length != strlen(keyword))
        return false;
    for (size_t i = 0; i < token.length; i++)
        if (ascii_lower(token.text[i]) != keyword[i])
            return false;
    return true;
}

static bool is_not_finite(BvhToken token) {
    static const char *const SPELLINGS[] = {"nan",      "nan(ind)", "inf",    "infinity",
                                            "1.#qnan",  "1.#ind",   "1.#inf", "1.#qnan0",
                                            "1.#ind00", "1.#inf00"};
    for (int i = 0; i < COUNT_OF(SPELLINGS); i++)
        if (token_is(token, SPELLINGS[i]))
            return true;
    return false;
}

bool token_number(BvhToken token, double *value) {
    bool has_sign = token.length && (*token.text == '-' || *token.text == '+');
    *value = NAN;
    if (is_not_finite((BvhToken){token.text + has_sign, token.length - has_sign, token.origin}))
        return true;
    if (token.length > LONGEST_NUMBER)
        return false;
    char text[LONGEST_NUMBER + 1];
    memcpy(text, token.text, token.length);
    text[token.length] = '\0';
    return numeral_read(text, value) == text + token.length;
}

bool tokens_refuse(BvhTokens *tokens, BvhToken found, const char *wanted) {
    if (!found.length)
        return report_error(tokens->report, found.origin, "the %s ends where %s should be",
                            tokens->at == tokens->end ? "file" : "line", wanted);
    size_t length = found.length < LONGEST_QUOTED ? found.length : LONGEST_QUOTED;
    char *shown = arena_text(tokens->arena, found.text, length);
    const char *lookalike = lookalike_in(tokens->arena, shown, LOOKALIKE_ANY);
    if (lookalike)
        return report_error(tokens->report, found.origin, "expected %s: %s", wanted, lookalike);
    for (size_t i = 0; i < length; i++)
        if (shown[i] < ' ' || shown[i] > '~')
            shown[i] = '?';
    return report_error(tokens->report, found.origin, "expected %s, not '%s'", wanted, shown);
}
