// What is said, by whom and when.
#pragma once

#include "base/error.h"

typedef enum { MANNER_NEUTRAL, MANNER_CALL, MANNER_SOFT } Manner;

typedef struct {
    double pitch; // Hz, in the middle of neutral speech
    double tract; // vocal tract length; 1 is an adult man's
} Voice;

#define VOICE_DEFAULT ((Voice){.pitch = 110, .tract = 1})

// The voices that can be synthesized.
#define VOICE_LOWEST_PITCH 60.0
#define VOICE_HIGHEST_PITCH 400.0
#define VOICE_SHORTEST_TRACT 0.7
#define VOICE_LONGEST_TRACT 1.3

typedef struct {
    const char *name;
    Origin origin; // of its text
    double time;
    const char *text;
    int speaker; // an actor, or -1 for a voice from nowhere
    Voice voice;
    Manner manner;
} Line;

typedef struct {
    const Line *lines; // in order of time, then of name
    int line_count;
} Audio;
