#include "load/yaml/yaml.h"

#include "core/base/utf8.h"

#include <string.h>

const char *slip_of_color(Arena *arena, const char *text, size_t digits) {
    if (text[0] != '#' || strspn(text + 1, "0123456789abcdefABCDEF") != digits ||
        !strchr(" \t\r\n,]}", text[1 + digits]))
        return NULL;
    return arena_format(arena,
                        "YAML reads # as the start of a comment; put the colour in quotes, "
                        "as \"%.*s\"",
                        (int)digits + 1, text);
}

const char *slip_of_colon(Arena *arena, const char *text) {
    const char *end = text + strcspn(text, " \t\r\n:,[]{}\"'#");
    const char *wide =
        lookalike_in(arena, arena_text(arena, text, (size_t)(end - text)), LOOKALIKE_STOP);
    if (wide || end == text || *end != ':' || strchr(" \t\r\n", end[1]))
        return wide;
    const char *space = lookalike_at(arena, end + 1, LOOKALIKE_SPACE);
    return space ? space
                 : arena_format(arena, "a key's colon needs a space after it; write `%.*s: `",
                                (int)(end - text), text);
}

const char *slip_of_dash(Arena *arena, const char *text) {
    const char *dash = lookalike_at(arena, text, LOOKALIKE_DASH);
    return dash && text[utf8_length(text)] == ' ' ? dash : NULL;
}

const char *slip_in_scalar(Arena *arena, const Node *scalar, const char *after) {
    const char *text = scalar->text;
    if (!*text)
        return slip_of_color(arena, after + strspn(after, " \t"), 6);
    // An odd space is text to YAML, so it neither indents nor opens a comment.
    const char *slip = NULL;
    for (const char *at = text; *at && !slip;) {
        const char *character = at;
        utf8_next(&at);
        if (character == text || *at == '#')
            slip = lookalike_at(arena, character, LOOKALIKE_SPACE);
    }
    return slip;
}

bool slip_cuts_text(const Node *scalar, const char *after) {
    double number;
    return !scalar->quoted && scalar->text[0] && !numeral_read(scalar->text, &number) &&
           !strncmp(after, " #", 2) && after[2] >= '0' && after[2] <= '9';
}

static bool is_empty(const Node *node) {
    return node_is_blank(node) && !node->text[0];
}

const char *slip_in_key(Arena *arena, const Node *member) {
    const char *slip = lookalike_in_name(arena, member->key);
    if (!slip)
        slip = slip_of_dash(arena, member->key);
    if (!slip && is_empty(member) && strchr(member->key, ':'))
        slip = slip_of_colon(arena, member->key);
    return slip;
}

// Whether one character alone, which must be a comma, parts a scalar from what starts at `next`.
static bool touches(const Node *scalar, Origin next) {
    int column = scalar->origin.column + 1;
    for (const char *at = node_verbatim(scalar); *at; utf8_next(&at))
        column++;
    return next.line == scalar->origin.line && next.column == column;
}

static bool is_plain(const Node *node) {
    return node->kind == NODE_SCALAR && !node->quoted;
}

// `[1,2,3]` is a way to write a list, and `[0,5, 1]` is not: its commas have two meanings.
static bool has_spaced_comma(const Node *list) {
    for (int i = 1; i < list->count; i++)
        if (is_plain(list->items[i - 1]) && !touches(list->items[i - 1], list->items[i]->origin))
            return true;
    return false;
}

const char *slip_among_items(Arena *arena, const Node *collection, Origin *origin) {
    bool is_map = collection->kind == NODE_MAP, spaced = !is_map && has_spaced_comma(collection);
    for (int i = 1; i < collection->count; i++) {
        const Node *whole = collection->items[i - 1], *next = collection->items[i];
        if (!is_plain(whole) || !is_plain(next) || !numeral_is_whole(whole->text) ||
            !touches(whole, next->key_origin) || (is_map && !is_empty(next)))
            continue;
        const char *decimals = is_map ? next->key : next->text;
        int digits = (int)strspn(decimals, "0123456789");
        if (!digits || decimals[digits] == '.')
            continue;
        bool padded = digits > 1 && decimals[0] == '0';
        if (is_map || spaced || padded || decimals[digits] == ';' || decimals[digits] == ' ') {
            *origin = whole->origin;
            return arena_format(arena,
                                "%s,%.*s looks like a decimal comma, but YAML reads two values; "
                                "write %s.%.*s for one, or put a space after the comma for two",
                                whole->text, digits, decimals, whole->text, digits, decimals);
        }
    }
    return NULL;
}

const char *slip_in_value(Arena *arena, const Node *node) {
    const char *text = node->text;
    double number;
    const char *end = numeral_read(text, &number);
    if (node_is_blank(node) && *text)
        return arena_format(arena, "YAML reads %s as nothing; for a name or text, write \"%s\"",
                            text, text);
    if (numeral_has_mark(text, ','))
        return arena_format(arena, "a number has a decimal point, and no commas; write %s%s",
                            numeral_with_point(arena, text),
                            numeral_may_be_thousands(text) ? ", or drop the comma for thousands"
                                                           : "");
    if (end && numeral_has_groups(text))
        return "a number has a decimal point, and no marks between thousands; delete them";
    if (end && !*end) // it is out of range, whatever its sign looks like
        return NULL;
    const char *slip = lookalike_in(arena, end ? end : text, LOOKALIKE_ANY);
    return slip || end || node->quoted ? slip : slip_of_colon(arena, text);
}
