// How a film's beats are found in its render. Nothing here knows when they are due.
#pragma once

typedef struct {
    int measure_count;
} Measures;
