#include "cli/support/session.h"

#include "cli/support/console.h"
#include "core/base/limits.h"
#include "core/base/machine.h"
#include "load/fields/times.h"

#include <string.h>

const char *session_film_path(const Session *session) {
    return session->options.operand ? session->options.operand : ".";
}

bool session_load(Session *session, Report *report) {
    const Options *options = &session->options;
    session->project = project_load_fresh(session_film_path(session), bake_cache_of(session),
                                          SEVERITY_WARNING, report);
    if (!session->project || report->error_count)
        return false;
    session->film = &session->project->film;
    return !options->score || project_load_score(session->project, options->score, report);
}

bool session_load_reporting(Session *session) {
    Report report = {0};
    bool loaded = session_load(session, &report);
    session_print_report(session, &report);
    report_release(&report);
    return loaded;
}

int session_thread_count(const Options *options) {
    int threads = options->threads ? options->threads : machine_core_count();
    return threads < LIMIT_THREADS ? threads : LIMIT_THREADS;
}

bool session_start_renderer(Session *session, Error *error) {
    const Options *options = &session->options;
    session->pool = pool_create(session_thread_count(options), error);
    if (!session->pool)
        return false;
    RenderOptions render = {.width = options->width,
                            .height = options->height,
                            .quality = options->quality,
                            .scalar = options_have(options, OPTION_SCALAR),
                            .memory = options->memory,
                            .caches = session->caches,
                            .pool = session->pool};
    session->context = context_create(session->film, render);
    return true;
}

void session_close(Session *session) {
    context_destroy(session->context);
    pool_destroy(session->pool);
    if (session->project)
        project_destroy(session->project);
    arena_destroy(session->arena);
}

const char *session_output(const Session *session, const char *usual) {
    if (session->options.output)
        return session->options.output;
    const char *folder = session->film->folder;
    return strcmp(folder, ".") ? arena_format(session->arena, "%s/%s", folder, usual) : usual;
}

const char *session_cache_folder(const Session *session, const Film *film) {
    return strcmp(film->folder, ".") ? arena_format(session->arena, "%s/out/cache", film->folder)
                                     : "out/cache";
}

void session_print_report(const Session *session, const Report *report) {
    bool quiet = options_have(&session->options, OPTION_QUIET);
    int unshown = report->error_count + (quiet ? 0 : report->warning_count);
    for (int i = 0; i < report->count; i++) {
        const Finding *finding = &report->findings[i];
        bool is_warning = finding->severity == SEVERITY_WARNING;
        if (is_warning && quiet)
            continue;
        Error line;
        error_at(&line, finding->origin, "%s%s", is_warning ? "warning: " : "", finding->message);
        terminal_print_line(stderr, line.message);
        unshown--;
    }
    if (unshown > 0)
        fprintf(stderr, "and %d more\n", unshown);
}

void session_note(const Session *session, const char *format, ...) {
    if (options_have(&session->options, OPTION_QUIET))
        return;
    Arena *arena = arena_create();
    va_list arguments;
    va_start(arguments, format);
    terminal_print_message(stderr, arena_format_list(arena, format, arguments));
    va_end(arguments);
    arena_destroy(arena);
}

void session_note_files(const Session *session, const char *const *paths, int count) {
    if (!options_have(&session->options, OPTION_JSON)) {
        for (int i = 0; i < count; i++)
            session_note(session, "Wrote %s", paths[i]);
        return;
    }
    Json json = session_begin_json(paths, count, 0);
    json_end(&json);
}

Json session_begin_json(const char *const *paths, int count, int depth) {
    Json json = json_writer(stdout, depth);
    json_object(&json, NULL);
    json_array(&json, "wrote");
    for (int i = 0; i < count; i++)
        json_string(&json, NULL, paths[i]);
    json_end(&json);
    return json;
}

static bool refuse_unknown(const Session *session, const char *option, const char *text,
                           const char *name, Error *error) {
    const Score *score = &session->project->score;
    const Names *moments = &session->film->clock.moment_names;
    Names known = {0};
    for (int i = 0; i < score->count; i++)
        names_add(&known, session->arena, score->beats[i].name);
    for (int i = 0; i < moments->count; i++)
        names_intern(&known, session->arena, moments->names[i]);
    const char *nearest = names_nearest(&known, name);
    const char *hint =
        nearest ? arena_format(session->arena, "the nearest %s is \"%s\"",
                               names_find(moments, nearest) < 0 ? "beat" : "moment", nearest)
                : "this film has no beats or moments";
    return error_set(error,
                     "%s %s is not seconds (7.46), a frame (179f), a timecode, or the name of a "
                     "moment or a beat; %s",
                     option, text, hint);
}

bool times_read(const Session *session, const char *option, const char *text, double *seconds,
                Error *error) {
    const Film *film = session->film;
    TimeText time;
    TimeFault fault;
    if (time_parse(session->arena, film, text, &time, &fault)) {
        *seconds = time_seconds(film, time);
        return true;
    }
    const Beat *beat = score_find(&session->project->score, text);
    const Beat *base = fault.unknown ? score_find(&session->project->score, fault.unknown) : NULL;
    if (beat || base) {
        *seconds = beat ? beat->time : base->time + time.offset;
        return true;
    }
    return fault.cause
               ? error_set(error, "%s %s is not a time: %s", option, text, fault.cause)
               : refuse_unknown(session, option, text, fault.unknown ? fault.unknown : text, error);
}

// Leaves `frame` alone when `text` is NULL.
static bool read_frame(const Session *session, const char *option, const char *text, int latest,
                       int *frame, Error *error) {
    if (!text)
        return true;
    const Film *film = session->film;
    double seconds = 0;
    if (!times_read(session, option, text, &seconds, error))
        return false;
    *frame = film_frame(film, seconds);
    if (*frame >= 0 && *frame <= latest)
        return true;
    return error_set(error, "%s %s is outside the film: it may be from 0 to %df (%.3f s)", option,
                     text, latest, film_time(film, latest));
}

bool times_range(const Session *session, FrameRange *range, Error *error) {
    const Options *options = &session->options;
    int count = session->film->frame_count;
    *range = (FrameRange){0, count};
    if (!read_frame(session, "--at", options->at, count - 1, &range->first, error) ||
        !read_frame(session, "--from", options->from, count - 1, &range->first, error) ||
        !read_frame(session, "--to", options->to, count, &range->end, error))
        return false;
    if (options->at)
        range->end = range->first + 1;
    if (range->first < range->end)
        return true;
    return error_set(error, "the range has no frames: --to (%df) must come after --from (%df)",
                     range->end, range->first);
}
