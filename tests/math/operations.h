// Every operation of the lanes, applied once, so that two compilations can be compared.
#pragma once

#include "math/lanes.h"

enum { TABLE_SIZE = 64, MOST_OUTCOMES = 96 };

typedef struct {
    float a[LANES], b[LANES];
    int32_t m[LANES], n[LANES];
    int shift;
    float table[TABLE_SIZE + 3];
} Operands;

typedef struct {
    const char *expression;
    bool is_float;
    union {
        float floats[LANES];
        int32_t ints[LANES];
    };
} Outcome;

typedef struct {
    Outcome items[MOST_OUTCOMES];
    int count;
} Outcomes;

// `outcomes` starts zeroed.
typedef void Operate(const Operands *operands, Outcomes *outcomes);
KERNEL_DECLARE(Operate, operate);
