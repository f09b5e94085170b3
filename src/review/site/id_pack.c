#include "review/site/id_pack.h"

#include "core/base/memory.h"
#include "output/codec/avutil.h"

#include <stdlib.h>
#include <string.h>

enum { AS_BEFORE, AS_ABOVE, AS_LEFT, NEW_ID, WAY_COUNT };

typedef struct {
    uint8_t *bytes;
    size_t count, capacity;
} Packed;

// LEB128.
static void add_varint(Packed *packed, uint32_t number) {
    enum { MOST_BYTES = 5 };
    packed->bytes = memory_grow(packed->bytes, &packed->capacity, packed->count + MOST_BYTES, 1);
    for (; number > 127; number >>= 7)
        packed->bytes[packed->count++] = (uint8_t)(number | 128);
    packed->bytes[packed->count++] = (uint8_t)number;
}

// How many of the first `most` ids are equal. Runs are long, so it strides while it can.
static int common_length(const uint16_t *a, const uint16_t *b, int most) {
    enum { STRIDE = 8 };
    int length = 0;
    while (length + STRIDE <= most && !memcmp(a + length, b + length, STRIDE * sizeof *a))
        length += STRIDE;
    while (length < most && a[length] == b[length])
        length++;
    return length;
}

// Greedy run-length coding: it takes the longest run at each step.
char *id_pack(const uint16_t *ids, const uint16_t *before, int width, int height) {
    Packed packed = {0};
    for (int at = 0, count = width * height; at < count;) {
        const uint16_t *here = ids + at;
        int lengths[WAY_COUNT] = {0}, left = count - at, way = 0;
        if (before)
            lengths[AS_BEFORE] = common_length(here, before + at, left);
        if (at >= width)
            lengths[AS_ABOVE] = common_length(here, here - width, left);
        lengths[at && here[-1] == *here ? AS_LEFT : NEW_ID] =
            1 + common_length(here, here + 1, left - 1);
        for (int other = 1; other < WAY_COUNT; other++)
            way = lengths[other] > lengths[way] ? other : way;
        add_varint(&packed, (uint32_t)(lengths[way] * WAY_COUNT + way));
        if (way == NEW_ID)
            add_varint(&packed, *here);
        at += lengths[way];
    }
    char *text = base64_encode(packed.bytes, packed.count);
    free(packed.bytes);
    return text;
}
