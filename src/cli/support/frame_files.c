
#include "cli/support/console.h"
#include "cli/support/output.h"
#include "core/base/path.h"
#include "core/base/pending.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

// Frames in hand at once, each with a renderer and an open file. Further threads help with tiles.
enum { MOST_AT_ONCE = 32 };
enum { MOST_DIGITS = 20 };

// A path with a place for a number, which is padded with zeros to `digits`.
typedef struct {
    const char *path;
    const char *start, *end; // of that place; NULL when it has none
    long digits;
    int first_frame; // the one that has the number 0
} Pattern;

typedef struct {
    const Session *session;
    Pattern pattern;
    int end_frame;
    atomic_int next_frame;
    atomic_bool failed;
    Error *error; // for whoever sets `failed`
    Progress progress;
} FrameJob;

// The last ####, %d or %04d in the file's own name. All else is plain text.
static Pattern read_pattern(const char *path) {
    Pattern pattern = {.path = path};
    const char *slash = strrchr(path, '/');
    for (const char *at = slash ? slash + 1 : path; *at; at++) {
        const char *letter = at + 1 + strspn(at + 1, "0123456789");
        if (*at == '#') {
            size_t count = strspn(at, "#");
            pattern = (Pattern){path, at, at + count, (long)count, 0};
            at += count - 1;
        } else if (*at == '%' && *letter == 'd') {
            pattern = (Pattern){path, at, letter + 1, strtol(at + 1, NULL, 10), 0};
        }
    }
    return pattern;
}

static const char *frame_path(Arena *arena, const Pattern *pattern, int frame) {
    return arena_format(arena, "%.*s%0*d%s", (int)(pattern->start - pattern->path), pattern->path,
                        (int)pattern->digits, frame - pattern->first_frame, pattern->end);
}

// With "ids" for the number, and .json for .png.
static const char *legend_path(Arena *arena, const Pattern *pattern) {
    return arena_format(arena, "%.*sids%.*s.json", (int)(pattern->start - pattern->path),
                        pattern->path, (int)(strrchr(pattern->path, '.') - pattern->end),
                        pattern->end);
}

bool frame_files_wanted(const Options *options) {
    const char *path = options->output;
    return path && (path_ends_in(path, PICTURE_ENDINGS) ||
                    (read_pattern(path).digits > 1 && !path_ends_in(path, MOVIE_ENDINGS)));
}

static bool check_request(const Options *options, const Pattern *pattern, Error *error) {
    if (!path_ends_in(pattern->path, PICTURE_ENDINGS))
        return error_set(error, "numbered frames are PNG or JPEG: end the name in .png or .jpg");
    if (!pattern->start)
        return error_set(error, "the name needs a place for each frame's number, as in "
                                "-o frames/####.png; `dowel still` draws a single frame");
    if (pattern->digits > MOST_DIGITS)
        return error_set(error, "a frame's number may be padded to at most %d digits", MOST_DIGITS);
    if (options_have(options, OPTION_CHUNK))
        return error_set(error, "--chunk makes a share of a movie: share out numbered frames with "
                                "--from and --to");
    if (options_have(options, OPTION_FORMAT | OPTION_LOUDNESS))
        return error_set(error, "--%s is for a movie, not for numbered frames",
                         options->loudness ? "loudness" : "format");
    return pass_file_check_name(options, error);
}

static bool check_paths(const Pattern *pattern, FrameRange range, Error *error) {
    Arena *arena = arena_create();
    bool writable = true;
    for (int frame = range.first; frame < range.end && writable; frame++)
        writable = outfile_check(frame_path(arena, pattern, frame), error);
    arena_destroy(arena);
    return writable;
}

static bool save_frame(const FrameJob *run, FrameDrawer *drawer, int frame, Error *error) {
    Arena *arena = arena_create();
    Outfile *file = outfile_open(frame_path(arena, &run->pattern, frame), error);
    arena_destroy(arena);
    if (!file)
        return false;
    pass_file_write(file, run->session, drawer, frame);
    return outfile_commit(file, error);
}

static void save_frames(void *user, int index, int worker) {
    (void)index;
    (void)worker;
    FrameJob *run = user;
    Burner burner = {run->session->film, &run->session->project->score};
    FrameDrawer *drawer = pass_file_drawer(run->session, &burner);
    for (int frame; !run->failed && (frame = run->next_frame++) < run->end_frame;) {
        Error error;
        if (save_frame(run, drawer, frame, &error))
            progress_step(run->progress);
        else if (!atomic_exchange(&run->failed, true))
            *run->error = error;
    }
    frame_drawer_destroy(drawer);
}

// `legend` may be NULL.
static void report(const Session *session, const Pattern *pattern, FrameRange range,
                   const char *legend) {
    Arena *arena = session->arena;
    int count = range.end - range.first;
    if (count > 1 && !options_have(&session->options, OPTION_JSON)) {
        session_note(session, "Wrote %d frames: %s to %s", count,
                     frame_path(arena, pattern, range.first),
                     frame_path(arena, pattern, range.end - 1));
        session_note_files(session, &legend, legend != NULL);
        return;
    }
    const char **paths = ARENA_NEW(arena, const char *, count + 1);
    for (int i = 0; i < count; i++)
        paths[i] = frame_path(arena, pattern, range.first + i);
    paths[count] = legend;
    session_note_files(session, paths, count + (legend != NULL));
}

bool frame_files_render(Session *session, FrameRange range, Error *error) {
    const Options *options = &session->options;
    Pattern pattern = read_pattern(options->output);
    if (!check_request(options, &pattern, error) || !session_start_renderer(session, error))
        return false;
    if (options_have(options, OPTION_CARDS)) {
        range = range_add_cards(session->film, range);
        pattern.first_frame = range_with_cards(session->film).first;
    }
    const char *legend = options->pass == PASS_ID ? legend_path(session->arena, &pattern) : NULL;
    if (!check_paths(&pattern, range, error))
        return false;
    pending_hold();
    if (legend && !pass_file_save_legend(legend, session->film, error))
        return false;
    int count = range.end - range.first,
        at_once = budget_frames_at_once(session->context, options->pass == PASS_COLOR);
    at_once = at_once < MOST_AT_ONCE ? at_once : MOST_AT_ONCE;
    Meter *meter = meter_start(options, "Rendering", count);
    FrameJob run = {session, pattern, range.end, range.first, false, error, meter_progress(meter)};
    pool_run(session->pool, at_once < count ? at_once : count, save_frames, &run);
    meter_finish(meter);
    if (run.failed || !pending_publish(error))
        return false;
    report(session, &pattern, range, legend);
    return true;
}
