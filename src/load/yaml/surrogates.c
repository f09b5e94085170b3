#include "load/yaml/surrogates.h"

#include "core/base/limits.h"
#include "core/base/memory.h"
#include "load/source/encoding.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

enum { HALF_BYTES = 6, PAIR_BYTES = 12, JOINED_BYTES = 10 };

// The ten bits in the escape at `at`, if it is one of the halves that start at `first`; or -1.
static long half_at(const char *at, long first) {
    char digits[5] = "";
    if (strncmp(at, "\\u", 2) != 0 || strnlen(at, HALF_BYTES) < HALF_BYTES)
        return -1;
    memcpy(digits, at + 2, 4);
    long bits = strtol(digits, NULL, 16) - first;
    return bits >= 0 && bits < 0x400 ? bits : -1;
}

// The character that the pair at `at` stands for, or 0.
static long pair_at(const char *at) {
    long high = half_at(at, 0xd800), low = high < 0 ? -1 : half_at(at + HALF_BYTES, 0xdc00);
    return low < 0 ? 0 : 0x10000 + (high << 10 | low);
}

// Turns every pair into two escapes that libyaml takes.
static void mask_pairs(char *text) {
    for (char *at = text; (at = strchr(at, '\\')); at++)
        if (pair_at(at))
            at[2] = at[HALF_BYTES + 2] = '0';
}

static void join_between(char *from, const char *end) {
    char *to = from;
    while (from < end) {
        long character = pair_at(from);
        if (character) {
            to += snprintf(to, JOINED_BYTES + 1, "\\U%08x", (unsigned)character);
            from += PAIR_BYTES;
            continue;
        }
        if (*from == '\\')
            *to++ = *from++;
        *to++ = *from++;
    }
    memset(to, ' ', (size_t)(end - to));
}

// Only a parser can tell which text is in double quotes, so one reads a masked copy.
static void join_in_quotes(char *text, const char *masked, size_t size) {
    yaml_parser_t yaml;
    if (!yaml_parser_initialize(&yaml))
        memory_exhausted();
    yaml_parser_set_input_string(&yaml, (const unsigned char *)masked, size);
    TextCursor cursor = cursor_start(masked, NULL);
    yaml_event_t event;
    int depth = 0; // libyaml is slow on deep nesting, which will be refused
    while (depth <= LIMIT_NESTING + 1 && yaml_parser_parse(&yaml, &event) && event.type) {
        depth += event.type == YAML_SEQUENCE_START_EVENT || event.type == YAML_MAPPING_START_EVENT;
        depth -= event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT;
        if (event.type == YAML_SCALAR_EVENT &&
            event.data.scalar.style == YAML_DOUBLE_QUOTED_SCALAR_STYLE) {
            char *start = text + (cursor_seek(&cursor, event.start_mark.index) - masked);
            join_between(start, text + (cursor_seek(&cursor, event.end_mark.index) - masked));
        }
        yaml_event_delete(&event);
    }
    if (yaml.error == YAML_MEMORY_ERROR)
        memory_exhausted();
    if (yaml.error) // the next parser is to meet this mistake, and no pair on its way there
        mask_pairs(text);
    yaml_parser_delete(&yaml);
}

void surrogates_join(char *text, size_t size) {
    const char *first = strchr(text, '\\');
    while (first && !pair_at(first))
        first = strchr(first + 1, '\\');
    if (!first)
        return;
    char *masked = memcpy(memory_alloc(size + 1, 1), text, size);
    mask_pairs(masked);
    join_in_quotes(text, masked, size);
    free(masked);
}
