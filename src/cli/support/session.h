// What a command works with.
#pragma once

#include "author/bake/bake.h"
#include "cli/support/options.h"
#include "core/base/json.h"
#include "load/project/project.h"
#include "output/sequence/plan.h"

// session.c: What a command works with: its options, the project, and the threads and context that
// draw it.

// Starts zeroed, but for the options and the arena.
typedef struct {
    Options options;
    Arena *arena;     // for whatever should last as long as the command, such as paths
    Project *project; // with the score of --score, if that was given
    const Film *film; // the project's
    Pool *pool;
    RenderContext *context;
    const RenderCaches *caches; // that outlast it, under --watch; otherwise NULL
} Session;

// The operand, or else the current folder.
const char *session_film_path(const Session *session);
// Of --threads, or else one for each core.
int session_thread_count(const Options *options);
// Sets `project` and `film` from the operand. False when `report` has a mistake.
bool session_load(Session *session, Report *report);
// The same, printing what was found.
bool session_load_reporting(Session *session);
// Sets `pool` and `context`, as --threads, --size, --quality and --scalar say.
bool session_start_renderer(Session *session, Error *error);
void session_close(Session *session);

// The path of -o, or else `usual` under the film's folder.
const char *session_output(const Session *session, const char *usual);
const char *session_cache_folder(const Session *session, const Film *film);

// Prints each finding to standard error as `file:line:column: what`. --quiet drops the warnings.
void session_print_report(const Session *session, const Report *report);
// Prints a line to standard error, unless --quiet was given.
void session_note(const Session *session, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
// Says which files were written: as notes, or with --json as {"wrote": [paths]}.
void session_note_files(const Session *session, const char *const *paths, int count);

// Opens an object on standard output, with the field `wrote`. `depth` is as for json_writer().
Json session_begin_json(const char *const *paths, int count, int depth);

// "s", unless `count` is 1.
static inline const char *plural(int count) {
    return count == 1 ? "" : "s";
}

// times.c: The times given on the command line, as frames of the film.

// A time in seconds, as a film may write it, or a beat's name with any offset. A moment comes
// before a beat of the same name.
bool times_read(const Session *session, const char *option, const char *text, double *seconds,
                Error *error);
// The one frame of --at, or those of --from and --to, or else all. Never empty, and never outside
// the film.
bool times_range(const Session *session, FrameRange *range, Error *error);

// bake_cache.c: Keeps the last bake of a long film in its cache's folder.

// With --no-cache, one that keeps nothing.
BakeCache bake_cache_of(Session *session);

// watch.c: --watch: running a command again whenever one of its film's files is saved.

// One run, in a session of its own. It reports its own failure.
typedef void WatchRun(Session *session, const void *user);

// Makes a run now, and again after each save, until a signal ends the process. The runs share
// caches, and are made in a child process, which is started again if one of them ends it. No thread
// may have been started. Returns only when it cannot fork.
void watch_runs(const Options *options, WatchRun *run, const void *user, Error *error);
