// What the commands that make an MP4 have in common: the cache, the WebVTT, and the summary.
#pragma once

#include "cli/support/session.h"
#include "output/sequence/sequence.h"

// One command's work. Starts with its plan and path, and the rest zeroed.
typedef struct {
    const Plan *plan;
    const char *path;
    Store *store; // NULL with --no-cache
    Report warnings;
    Captions captions;
    const char *webvtt; // the file beside an MP4, or NULL
    Tally tally;
    double seconds;
} Handover;

// Keeps memory from growing over a long render. Call it before any thread starts.
void handover_return_large_blocks(void);

void handover_open_cache(Handover *handover, const Studio *studio);
// Prints its warnings too.
void handover_close_cache(Handover *handover, const Studio *studio);

// Makes the captions, and finds out whether the WebVTT can be written.
bool handover_prepare_captions(Handover *handover, const Studio *studio, Error *error);
// Writes the WebVTT, and puts it in place together with the MP4, which must be whole and held.
// Afterwards `webvtt` is NULL unless it was written.
bool handover_publish(Handover *handover, Error *error);

// Starts an object, with what was written and the film's shape. The caller adds to it and ends it.
Json handover_begin_json(const Handover *handover);
// The lines that say which files were written.
void handover_note_mp4(const Handover *handover, const Studio *studio);
