// Checks that some files are all the shares of one render of a film, and reads its chunks from
// them.
#pragma once

#include "output/sequence/share.h"

typedef struct Gathering Gathering;

typedef struct {
    const Film *film;
    Pool *pool;
    bool scalar;
    Stamp stamp; // its layers are taken from the shares
    const char *const *paths;
    int path_count;
    // Is told of each share that is missing, repeated, damaged, or from another render.
    void (*complain)(const char *message);
} GatherOrder;

// Reads every share through. NULL when there was a complaint.
Gathering *gathering_create(const GatherOrder *order, Error *error);
void gathering_destroy(Gathering *gathering);

// With the size, quality, range and stamp that the shares were made with.
const Plan *gathering_plan(const Gathering *gathering);
int gathering_share_count(const Gathering *gathering);
// Ask for each chunk in turn. It is checked again, so this fails if a file has changed since.
bool gathering_read(Gathering *gathering, int chunk, Packets *footage, Error *error);
