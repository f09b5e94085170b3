// What is said, by whom and when.
#pragma once

#include "base/error.h"

typedef enum { MANNER_NEUTRAL, MANNER_CALL, MANNER_SOFT } Manner;

typedef struct {
    double pitch; // Hz
    double tract; // vocal tract length; 1 is an adult man's
} Voice;

typedef struct {
    Origin origin;
    double time;
    const char *text;
    int speaker; // an actor, or -1
    Voice voice;
    Manner manner;
} Line;

typedef struct {
    const Line *lines; // in order of time
    int line_count;
} Audio;
