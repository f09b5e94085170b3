// Reading a table at an index for each lane. Neighbouring lanes mostly share one entry or two, and
// then nothing need be gathered. Only a *_kernel.c may include this.
#pragma once

#include "core/simd/simd.h"

typedef enum { LOOKUP_ONE, LOOKUP_TWO, LOOKUP_MANY } LookupKind;

typedef struct {
    I8 index; // in floats
    I8 is_first;
    int32_t first, other;
    LookupKind kind;
} Lookup;

SIMD_INLINE Lookup lookup_of(I8 index) {
    int32_t lanes[LANES];
    i8_store(lanes, index);
    Lookup lookup = {index, i8_equal(index, i8_all(lanes[0])), lanes[0], lanes[0], LOOKUP_ONE};
    unsigned others = ALL_LANES & ~mask_bits(lookup.is_first);
    if (others) {
        lookup.other = lanes[lanes_first(others)];
        lookup.kind =
            others == mask_bits(i8_equal(index, i8_all(lookup.other))) ? LOOKUP_TWO : LOOKUP_MANY;
    }
    return lookup;
}

// As f8_gather_quads().
SIMD_INLINE void lookup_quads(const float *table, const Lookup *lookup, F8 quad[4]) {
    if (lookup->kind == LOOKUP_MANY) {
        f8_gather_quads(table, lookup->index, quad);
        return;
    }
#pragma GCC unroll 4
    for (int k = 0; k < 4; k++)
        quad[k] = f8_all(table[lookup->first + k]);
    if (lookup->kind == LOOKUP_ONE)
        return;
#pragma GCC unroll 4
    for (int k = 0; k < 4; k++)
        quad[k] = f8_select(lookup->is_first, quad[k], f8_all(table[lookup->other + k]));
}
