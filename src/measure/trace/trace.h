// A film's signals in every frame of its render, and the onsets of its beats in them.
#pragma once

#include "measure/trace/onset.h"
#include "measure/trace/series.h"
#include "measure/trace/visibility.h"

// An onset that a viewer could not make out.
typedef struct {
    int frame; // -1 for none
    Obscurity why;
    int piece; // the part that is meant, where that is not the signal's whole group; or -1
} Obscured;

typedef struct {
    const Film *film;
    RenderContext *context;
    Viewer *viewer;
    Series *series;     // by signal
    Onset *onsets;      // by measure
    Obscured *obscured; // by measure: the first that was passed over
} Trace;

Trace *trace_create(const Film *film, RenderContext *context, Progress progress);
void trace_destroy(Trace *trace);

// The frame after which a measure's onset is looked for.
int trace_search_start(const Trace *trace, const Measure *measure);
// What keeps a viewer from making out a signal's subject at an onset. Its frame is -1 for nothing.
Obscured trace_judge_onset(const Trace *trace, int signal, Onset onset);
