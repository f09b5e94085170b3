#include "load/yaml/surrogates.h"

#include "core/base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HALF_BYTES = 6, PAIR_BYTES = 12 };

// The ten bits in the escape at `at`, if it is one of the surrogates that start at `first`; or -1.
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

char *surrogates_mask(SourceText source) {
    char *masked = memcpy(memory_alloc(source.size + 1, 1), source.bytes, source.size);
    for (char *at = masked, escape[PAIR_BYTES + 1]; (at = strchr(at, '\\')); at++) {
        if (pair_at(at)) {
            snprintf(escape, sizeof escape, "\\U%08x\\0", (unsigned)pair_at(at));
            memcpy(at, escape, PAIR_BYTES);
        }
    }
    return masked;
}

size_t surrogates_drop_padding(char *value, size_t length) {
    size_t kept = 0;
    for (size_t i = 0; i < length; i++) // padding follows a character of four bytes
        if (value[i] || kept < 4 || (unsigned char)value[kept - 4] < 0xf0)
            value[kept++] = value[i];
    value[kept] = '\0';
    return kept;
}

// Backslashes are paired off from the end, since a block scalar's header may have a comment.
void surrogates_unmask(char *value, size_t length, const char *start, const char *end) {
    for (size_t i = length; i--;) {
        if (value[i] != '\\')
            continue;
        while (end > start && *--end != '\\') {
        }
        if (pair_at(end) && i + PAIR_BYTES <= length)
            memcpy(value + i, end, PAIR_BYTES);
    }
}
