// The ways of naming a film's times: timecode, bars and beats, and moments.
#pragma once

#include "core/base/names.h"

#include <stdbool.h>
#include <stdint.h>

// Frames a second, as a ratio in lowest terms. Both fit an int32.
typedef struct {
    int64_t frames, seconds;
} FrameRate;

// A frame's label, as SMPTE ST 12-1 defines it.
typedef struct {
    int hours, minutes, seconds, frames;
    bool drop; // drop frame, which skips labels to keep up with the wall clock
} Timecode;

enum { TIMECODE_BYTES = 24 };

// The labels in a second: 30 at 29.97 frames a second.
int timecode_base(FrameRate rate);
// Whether drop frame is defined at this rate.
bool timecode_may_drop(FrameRate rate);
// Reads all of `text` as HH:MM:SS:FF. Any semicolon among the colons means drop frame.
bool timecode_parse(const char *text, Timecode *code);
// The frames from 00:00:00:00 to `code`. A skipped label counts as an earlier one.
int64_t timecode_frames(Timecode code, FrameRate rate);
// The inverse, for `frames` of 0 or more.
Timecode timecode_at(int64_t frames, FrameRate rate, bool drop);
void timecode_format(Timecode code, char text[static TIMECODE_BYTES]);

// Bars of one tempo and metre, which last until the next section.
typedef struct {
    int bar;        // its first, counting from 1
    int beats;      // in a bar
    double bpm;     // beats a minute
    double seconds; // from the start of bar 1
} TempoSection;

typedef struct {
    const TempoSection *sections; // the first starts at bar 1; none when the film has no tempo
    int count;
} Tempo;

// A place in the music. Both count from 1, and the beat may have a fraction.
typedef struct {
    int bar;
    double beat;
} BarBeat;

// These need a tempo with a section. Their seconds count from the start of bar 1.
const TempoSection *tempo_section(Tempo tempo, int bar);
double tempo_seconds(Tempo tempo, BarBeat place);
// The beat is rounded to a thousandth. Before bar 1, the bar is 0 or less.
BarBeat tempo_place(Tempo tempo, double seconds);

typedef struct {
    Timecode start;   // of frame 0
    bool has_start;   // the film gives it
    bool skips_hours; // it does not, and is under an hour long: 01:00:08:00 means 00:00:08:00
    Tempo tempo;
    Names moment_names;
    // Seconds: one for each name, and then one for the start of bar 1. NaN after a mistake.
    const double *moments;
} Clock;

// The frames from 00:00:00:00 to the film's frame 0, on the timeline that `code` is from.
int64_t clock_start_frames(const Clock *clock, FrameRate rate, Timecode code);
