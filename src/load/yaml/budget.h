// What a film has used of the limits that hold for the whole of it. Work that a few bytes can
// multiply is counted before it is done, so that the refusal is quick.
#pragma once

#include "load/yaml/node.h"

#include <stdint.h>

typedef enum {
    TALLY_FILES,
    TALLY_YAML_BYTES,
    TALLY_TABLE_BYTES,
    TALLY_VALUES,
    TALLY_CELLS,
    TALLY_JOINTS,
    TALLY_ACTORS,
    TALLY_PIECES,
    TALLY_WRITTEN_PARTS,
    TALLY_FACETS,
    TALLY_KEYS,
    TALLY_TERMS,
    TALLY_WALKED_FRAMES,
    TALLY_MATCHES,
    TALLY_SHOTS,
    TALLY_LINES,
    TALLY_COUNT
} Tally;

// Starts zeroed.
typedef struct {
    int64_t spent[TALLY_COUNT];
} Budget;

// Each of these closes the report at a limit, and is false once the report is closed.

bool budget_spend(Budget *budget, Tally tally, int64_t amount, Origin origin, Report *report);
// Counts `node` and all the values in it, and checks the length of their keys.
bool budget_spend_values(Budget *budget, const Node *node, Origin origin, Report *report);
// Counts a file that is about to be read, and its size as `bytes`. Also false, with a mistake, for
// a folder, a pipe or a device, which may never end. `wanted_at` is as for source_read().
bool budget_spend_file(Budget *budget, Tally bytes, const char *path, Origin wanted_at,
                       Report *report);
