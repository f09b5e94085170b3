// Nearly every change of a byte makes text that is refused, so half of the mutations keep its
// shape: they change a number, or drop or repeat a line.
#include "core/base/memory.h"
#include "core/math/random.h"

#include <stdbool.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

typedef struct {
    char *bytes;
    size_t size, capacity;
} Text;

static const char *const NUMBERS[] = {
    "0",    "1",     "-1",   "2",    "0.5",   "0.999", "-0.999", "3",      "12",      "64",
    "90",   "-90",   "179",  "180",  "360",   "1000",  "86399",  "999999", "1000000", "-1000000",
    "0.01", "0.001", "1e-4", "1e-7", "1e-12", "1e-30", "1e-45",  "1e-160", "1e-308",  "5e-324"};

// Does nothing when the result would not fit. `with` may be in the text, if it ends by `first`.
static void splice(Text *text, size_t first, size_t end, const char *with, size_t length) {
    if (text->size - (end - first) + length > text->capacity)
        return;
    memmove(text->bytes + first + length, text->bytes + end, text->size - end);
    memcpy(text->bytes + first, with, length);
    text->size = text->size - (end - first) + length;
}

static bool is_in_number(char c) {
    return c && strchr("0123456789.-e", c);
}

// The first one from `at` on.
static void change_number(Text *text, size_t at, uint64_t choice) {
    while (at < text->size && (text->bytes[at] < '0' || text->bytes[at] > '9'))
        at++;
    size_t end = at;
    while (end < text->size && is_in_number(text->bytes[end]))
        end++;
    while (at > 0 && at < end && is_in_number(text->bytes[at - 1]))
        at--;
    const char *number = NUMBERS[choice % COUNT_OF(NUMBERS)];
    if (at < end)
        splice(text, at, end, number, strlen(number));
}

static void change_line(Text *text, size_t at, bool repeats) {
    const char *newline = memchr(text->bytes + at, '\n', text->size - at);
    size_t end = newline ? (size_t)(newline + 1 - text->bytes) : text->size;
    while (at > 0 && text->bytes[at - 1] != '\n')
        at--;
    if (repeats)
        splice(text, end, end, text->bytes + at, end - at);
    else
        splice(text, at, end, "", 0);
}

// The first small one from `at` on, in a file that is not text.
static void change_integer(const Text *text, size_t at, uint64_t choice) {
    static const int32_t INTEGERS[] = {-2, -1, 0, 1, 2, 3, 4, 7, 18, 8192, 10000, INT32_MAX};
    for (int32_t old; at + sizeof old <= text->size; at++) {
        memcpy(&old, text->bytes + at, sizeof old);
        if (old >= -128 && old < 128) {
            memcpy(text->bytes + at, &INTEGERS[choice % COUNT_OF(INTEGERS)], sizeof old);
            return;
        }
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    uint64_t kind = random_bits(seed, 0) % 16;
    if (kind >= 8 || size == 0 || size > capacity)
        return LLVMFuzzerMutate(bytes, size, capacity);
    Text text = {(char *)bytes, size, capacity};
    size_t at = random_bits(seed, 1) % size;
    if (memchr(bytes, 0, size))
        change_integer(&text, at, random_bits(seed, 2));
    else if (kind < 2)
        change_line(&text, at, kind);
    else
        change_number(&text, at, random_bits(seed, 2));
    return text.size ? text.size : LLVMFuzzerMutate(bytes, size, capacity);
}
