// How a film's beats are found in its render, and what must hold of it. Nothing here knows when a
// beat is due.
#pragma once

#include "core/base/error.h"
#include "core/math/vec.h"

typedef enum {
    // From the id pass:
    SIGNAL_PIXELS,
    SIGNAL_CENTROID,
    SIGNAL_TOP,
    // From rig points, as the camera sees them:
    SIGNAL_POSITION,
    SIGNAL_DIRECTION,
    SIGNAL_ANGLE,
    // Not from the picture, and so for invariants only:
    SIGNAL_PLACE,
    SIGNAL_CHANNEL,
} SignalKind;

// A point of an actor's rig, or a fixed one where `actor` is -1.
typedef struct {
    int actor, point;
    int piece; // the part that it is seen by, or -1
    Vec3 at;
} Landmark;

enum { MOST_LANDMARKS = 3 }; // of a signal

// One to three numbers for each frame.
typedef struct {
    const char *name;
    SignalKind kind;
    const bool *pieces; // by piece: the group that is looked for in the id pass
    Landmark landmarks[MOST_LANDMARKS];
    int actor, channel;
    // A place on the screen can be projected back to the plane where a world axis (0 to 2) has a
    // given value. -1 leaves it in pixels.
    int plane_axis;
    double plane_at;
    int axis; // the one component to keep, or -1 for all
} Signal;

// How many numbers a signal has in a frame.
int signal_width(const Signal *signal);
// How many of its `landmarks` it reads.
int signal_landmark_count(const Signal *signal);
// "px", "m", "deg", or "" for a channel.
const char *signal_unit(const Signal *signal);

typedef enum { CHANGE_RISES, CHANGE_FALLS, CHANGE_MOVES, CHANGE_SETTLES } Change;

static inline bool change_has_direction(Change change) {
    return change == CHANGE_RISES || change == CHANGE_FALLS;
}

// "rises", "falls", "moves" or "settles".
const char *change_name(Change change);

// A beat's onset is the first frame in which a signal has changed by `amount`. One that settles
// must move so first, and its onset is the first frame from which it keeps within `amount`.
typedef struct {
    const char *name;
    Origin origin;
    int signal;
    int after; // an earlier measure, whose onset starts the search; or -1
    Change change;
    double amount;
    double until;  // a change that turns back before it is this large does not count; or 0
    double rest;   // seconds for which the signal must first be still, or stay settled; or 0
    double within; // seconds that the change may take; 0 for any time
} Measure;

// A frame: so many after the measured onset of `measure`, or after 0 where that is -1.
typedef struct {
    int measure, frame;
    const char *name; // as it was written
} Event;

typedef struct {
    Event from, to; // `to` is exclusive
} Span;

typedef enum {
    CHECK_BEATS,
    CHECK_AT_LEAST,
    CHECK_AT_MOST,
    CHECK_ENDS,
    CHECK_FOLLOWS,
    CHECK_STAYS_NEAR,
    CHECK_REVERSES,
    CHECK_ABOVE,
    CHECK_BELOW,
    CHECK_STILL,
    CHECK_ORDER,
} CheckKind;
#define CHECK_KINDS                                                                                \
    "beats at_least at_most ends follows stays_near reverses above below still order"

// Events that come after those of the step before, in any order among themselves.
typedef struct {
    const Event *events;
    int count;
} OrderStep;

typedef struct {
    CheckKind kind;
    int signal, other_signal;
    Span span, other_span;
    double value;  // a bound, an end value, the least correlation, a margin, or a spread
    double within; // in the signal's unit; for an order, the seconds from one step to the next
    const OrderStep *steps;
    int step_count;
    double share; // of the span's frames, in which a bound must hold
} Check;

typedef struct {
    const char *name, *says;
    const Check *checks;
    int check_count;
} Invariant;

typedef struct {
    const Signal *signals;
    int signal_count;
    const Measure *measures; // each after the one that it follows
    int measure_count;
    const Invariant *invariants;
    int invariant_count;
} Measures;

// The index of the measure of that name, or -1.
int measures_find(const Measures *measures, const char *name);
