// Retiming: one monotone map of time, applied to the text of a film; and conforming, which finds
// the map that lands the film's beats on its score.
#pragma once

#include "author/rewrite/rewrite.h"
#include "load/project/project.h"
#include "measure/trace/trace.h"

// time_map.c: A piecewise linear map of time.
typedef struct {
    double time, shift; // seconds: what happened at `time` happens `shift` later
} Knot;

// The knots are in order. Two at one time make a step, and that time itself takes the second.
// Outside them the shift stays as it is, and with none it is 0.
typedef struct {
    const Knot *knots;
    int count;
} TimeMap;

double time_map_shift(TimeMap map, double time);

// A part of the film whose length a map changes.
typedef struct {
    double from, to; // seconds, before the change
    double length;   // after it
} Stretch;

// In order. Neighbours that change by about as much count as one.
const Stretch *time_map_stretches(Arena *arena, TimeMap map, int *count);

// retime.c: A film's files, with a map applied to every time in them.
typedef struct {
    const char *path;
    Project *project; // without its baked keys, unless those were edited by hand
    bool with_baked;
    TimeLog times;
} Original;

bool original_open(Original *original, const char *path, Report *report);
void original_close(Original *original);

// The map that moves all from `from` on. When that is earlier, and would overtake other times, the
// time before it is squeezed to half. False when there is not so much time before it.
bool original_shift_from(Arena *arena, const Original *original, double from, double by,
                         TimeMap *map);

// A retimed film that has not been saved.
typedef struct {
    Arena *arena;
    Changes changes;  // with baked.yaml, if the film stores its legs
    Project *project; // as it would load
} RetimedFilm;

typedef enum {
    DRAFT_MADE,
    DRAFT_UNWRITABLE, // the author's text cannot be rewritten so
    DRAFT_UNSOUND,    // it can, but the film then has a mistake, such as a step out of reach
} DraftOutcome;

// With no `score`, the film's score and tempo move with the rest. With one they stay, and its times
// replace those of the same beats. `report` gets the new film's warnings too.
DraftOutcome draft_make(RetimedFilm *draft, const Original *original, TimeMap map,
                        const Score *score, Report *report);
// Accepts a zeroed one, and leaves it so.
void draft_release(RetimedFilm *draft);

// conform.c: Measures, maps, bakes and measures again, until each beat is within a frame.
typedef struct {
    RenderOptions options;
    Trace *(*trace)(void *user, const Film *film, RenderContext *context);
    void *user;
} TraceRunner;

typedef struct {
    const char *name;
    double due, before, after; // seconds; the onsets are NaN where there was none
} ConformedBeat;

typedef enum {
    CONFORM_LANDED,
    CONFORM_REFUSED, // some beat cannot be landed
    CONFORM_FAILED,  // the report has a mistake
} ConformOutcome;

typedef struct {
    ConformOutcome outcome;
    RetimedFilm draft; // when the beats have landed; release it with draft_release()
    TimeMap map;
    ConformedBeat *beats;
    int beat_count;
    const char **reasons; // for a refusal; plain text, which may hold a user's names
    int reason_count;
    int traces; // how many it took
} Conforming;

// `score` is as for draft_make(), and may be empty. No check of the proof that held may fail after.
Conforming conform(Arena *arena, const Original *original, const Score *score, TraceRunner tracer,
                   Report *report);
