// Checks that some files are all the shares of one render of a film, and reads their chunks.
#pragma once

#include "output/sequence/share.h"

typedef struct ShareSet ShareSet;

typedef struct {
    const Film *film;
    Pool *pool;
    bool scalar;
    FrameOverlay overlay; // its layers are taken from the shares
    const char *const *paths;
    int path_count;
    // Is told of each share that is missing, repeated, damaged, or from another render.
    void (*complain)(const char *message);
} JoinJob;

// Reads every share through. NULL when there was a complaint.
ShareSet *share_set_create(const JoinJob *job, Error *error);
void share_set_destroy(ShareSet *shares);

// With the size, quality, range and overlay that the shares were made with.
const Plan *share_set_plan(const ShareSet *shares);
int share_set_share_count(const ShareSet *shares);
// Ask for each chunk in turn. It is checked again, so this fails if a file has changed since.
bool share_set_read(ShareSet *shares, int chunk, Packets *footage, Error *error);
