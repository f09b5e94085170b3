// The largest of many figures, and where it was found.
#pragma once

#include <math.h>

// Starts zeroed, which is a value of 0 at frame 0.
typedef struct {
    double value;
    int frame;
    int item; // a joint, a foot or a piece
} Worst;

// NaN is worse than any number, so that it fails every limit.
static inline void worst_note(Worst *worst, double value, int frame, int item) {
    if (!isnan(worst->value) && !(value <= worst->value))
        *worst = (Worst){value, frame, item};
}
