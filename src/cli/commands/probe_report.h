// What `dowel probe` prints.
#pragma once

#include "author/probe/posed_rig.h"
#include "cli/support/session.h"

typedef struct {
    Arena *arena;
    const Actor *actor;
    const char *name; // of the joint or the move that was asked for; NULL for the whole actor
    PosedRig posed_rig;
    int frame;          // -1 at rest
    const char *moment; // the same in words
} ProbeReport;

void probe_print(const ProbeReport *report);
// `sheet` is the path that was written, or NULL.
void probe_print_json(const ProbeReport *report, const char *sheet);
