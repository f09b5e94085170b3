// What a command works with: its options, the project, and the threads and stage that draw it.
#pragma once

#include "cli/support/options.h"
#include "core/base/json.h"
#include "load/project/project.h"

// Starts zeroed, but for the options and the arena.
typedef struct {
    Options options;
    Arena *arena;     // for whatever should last as long as the command, such as paths
    Project *project; // with the score of --score, if that was given
    const Film *film; // the project's
    Pool *pool;
    Stage *stage;
} Studio;

// The operand, or else the current folder.
const char *studio_film_path(const Studio *studio);
// Sets `project` and `film` from the operand. False when `report` has a mistake.
bool studio_load(Studio *studio, Report *report);
// The same, printing what was found.
bool studio_load_reporting(Studio *studio);
// Sets `pool` and `stage`, as --threads, --size, --quality and --scalar say.
bool studio_set_stage(Studio *studio, Error *error);
void studio_close(Studio *studio);

// The path of -o, or else `usual` under the film's folder.
const char *studio_output(const Studio *studio, const char *usual);
const char *studio_cache_folder(const Studio *studio, const Film *film);

// Prints each finding to standard error as `file:line:column: what`. --quiet drops the warnings.
void studio_print_report(const Studio *studio, const Report *report);
// Prints a line to standard error, unless --quiet was given.
void studio_note(const Studio *studio, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
// Says which files were written: as notes, or with --json as {"wrote": [paths]}.
void studio_note_files(const Studio *studio, const char *const *paths, int count);

// "s", unless `count` is 1.
static inline const char *plural(int count) {
    return count == 1 ? "" : "s";
}
