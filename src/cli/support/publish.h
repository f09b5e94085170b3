// What the commands that make an MP4 have in common: the cache, the WebVTT, and the summary.
#pragma once

#include "cli/support/session.h"
#include "output/sequence/sequence.h"

// One command's work. Starts with its plan and path, and the rest zeroed.
typedef struct {
    const Plan *plan;
    const char *path;
    DiskCache *cache; // NULL with --no-cache
    Report warnings;
    Captions captions;
    const char *webvtt; // the file beside an MP4, or NULL
    EncodeTally tally;
    double seconds;
} Publication;

// Keeps memory from growing over a long render. Call it before any thread starts.
void publish_return_large_blocks(void);

void publish_open_cache(Publication *publication, const Session *session);
// Prints its warnings too.
void publish_close_cache(Publication *publication, const Session *session);

// Makes the captions, and finds out whether the WebVTT can be written.
bool publish_prepare_captions(Publication *publication, const Session *session, Error *error);
// Writes the WebVTT, and puts it in place together with the MP4, which must be whole and held.
// Afterwards `webvtt` is NULL unless it was written.
bool publish_files(Publication *publication, Error *error);

// Starts an object, with what was written and the film's shape. The caller adds to it and ends it.
Json publish_begin_json(const Publication *publication);
// The lines that say which files were written.
void publish_note_mp4(const Publication *publication, const Session *session);
