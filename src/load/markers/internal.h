// A reader for each kind of file lists its markers. Those that name beats are then put on the
// film's clock.
#pragma once

#include "load/markers/markers.h"

// What a marker's seconds count from. The two kinds of timeline differ at rates such as 29.97,
// where an hour of timecode is longer than an hour.
typedef enum {
    ZERO_FILM,     // the scene's first frame
    ZERO_CLOCK,    // the zero of a timeline that is ruled in seconds
    ZERO_TIMECODE, // the zero of one that is ruled in frames
} Zero;

typedef struct {
    double seconds;
    Zero zero;
    const char *fault; // why there is no time, or NULL
    bool taints;       // the fault is a sign that the other markers would be misread
} Position;

typedef struct {
    const char *name, *note; // in NFC, or empty; the note stands in for a name that matches nothing
    Origin origin;
    const char *place;   // for messages, as "line 3"
    const char *written; // its time
    Origin time_origin;
    Position position;
    bool may_be_title; // or a header, so it is not missed if it matches nothing
} Marker;

typedef struct {
    Reader *reader;
    const char *path;
    Marker *items; // release with free()
    size_t count, capacity;
    bool is_plain; // a table that no program exported, so its times are like the film's own
} MarkerList;

// markers.c: Leaves out one with no name and no note. False, with a mistake, at the limit.
bool markers_add(MarkerList *list, Marker marker);
// `text` in a form that ignores case, spaces, hyphens and underscores.
const char *marker_key(Arena *arena, const char *text);

// Each reader is false after a mistake that stops it.

// table.c: CSV, with any separator.
bool read_marker_table(MarkerList *list, SourceText source);

// labels.c: Audacity's labels.
bool starts_as_labels(SourceText source);
bool read_labels(MarkerList *list, SourceText source);

// midi.c: Standard MIDI Files.
bool read_midi(MarkerList *list, SourceText source);

// position.c: A marker's time, in any unit of a ruler.
typedef enum { NUMBERS_SECONDS, NUMBERS_FRAMES, NUMBERS_UNKNOWN } PlainNumbers;

typedef struct {
    PlainNumbers numbers;
    bool decimal_commas; // so 1,250 cannot be thousands
    const char *remedy;  // for NUMBERS_UNKNOWN
} Ruler;

// Whether it is written as a time, though it may be no valid one. A moment's name is not.
bool position_is_literal(const char *text);
Position position_parse(const Reader *reader, Ruler ruler, const char *text);

// timeline.c: The seconds to take from each marker whose zero is that of `earliest`, the first
// that names a beat.
double timeline_start(const MarkerList *list, const Marker *earliest);

// match.c
Score match_markers(const MarkerList *list, Score score);
