// A valid film made from a seed, with ordinary and extreme values mixed.
#pragma once

#include "render/frame/renderer.h"

typedef struct {
    char *text; // to be freed
    Quality quality;
    int frame; // the one to draw
} Sample;

Sample sample_make(uint64_t seed);
