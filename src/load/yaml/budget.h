// What a film has used of the limits that hold for the whole of it. Work that a few bytes can
// multiply is counted before it is done, so that the refusal is quick.
#pragma once

#include "load/yaml/node.h"

#include <stdint.h>

typedef enum {
    QUOTA_FILES,
    QUOTA_YAML_BYTES,
    QUOTA_TABLE_BYTES,
    QUOTA_VALUES,
    QUOTA_CELLS,
    QUOTA_JOINTS,
    QUOTA_ACTORS,
    QUOTA_PIECES,
    QUOTA_WRITTEN_PARTS,
    QUOTA_FACETS,
    QUOTA_KEYS,
    QUOTA_TERMS,
    QUOTA_WALKED_FRAMES,
    QUOTA_MATCHES,
    QUOTA_SHOTS,
    QUOTA_LINES,
    QUOTA_COUNT
} Quota;

// Starts zeroed.
typedef struct {
    int64_t spent[QUOTA_COUNT];
} Budget;

// Each of these closes the report at a limit, and is false once the report is closed.

bool budget_spend(Budget *budget, Quota quota, int64_t amount, Origin origin, Report *report);
// Counts `node` and all the values in it, and checks the length of their keys.
bool budget_spend_values(Budget *budget, const Node *node, Origin origin, Report *report);
// Counts a file that is about to be read, and its size as `bytes`. Also false, with a mistake, for
// a folder, a pipe or a device, which may never end. `wanted_at` is as for source_read().
bool budget_spend_file(Budget *budget, Quota bytes, const char *path, Origin wanted_at,
                       Report *report);
