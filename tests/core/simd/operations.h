// Every operation of the lanes, applied once, so that two compilations can be compared.
#pragma once

#include "core/simd/simd.h"

enum { WIDEST = 16, TABLE_SIZE = 64, MOST_OUTCOMES = 96 };

typedef struct {
    float a[WIDEST], b[WIDEST];
    int32_t m[WIDEST], n[WIDEST];
    int shift;
    float table[TABLE_SIZE + 3];
} Operands;

typedef struct {
    const char *expression;
    bool is_float;
    union {
        float floats[WIDEST];
        int32_t ints[WIDEST];
    };
} Outcome;

typedef struct {
    Outcome items[MOST_OUTCOMES];
    int count;
} Outcomes;

// `outcomes` starts zeroed. The wide compilation gives only the first of those that the others do.
typedef void Operate(const Operands *operands, Outcomes *outcomes);
KERNEL_DECLARE(Operate, operate);
#ifdef __x86_64__
Operate KERNEL_WIDE(operate);
#endif
