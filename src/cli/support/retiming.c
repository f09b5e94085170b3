#include "cli/support/console.h"
#include "cli/support/output.h"

static const char *seconds_text(Arena *arena, double seconds) {
    return isnan(seconds) ? "-" : arena_format(arena, "%.3f", seconds);
}

static void print_beats(FILE *stream, Arena *arena, const Retiming *retiming) {
    TableRow *rows = ARENA_NEW(arena, TableRow, retiming->beat_count + 1);
    rows[0] = (TableRow){{"beat", "score", "was at", "is at"}};
    for (int i = 0; i < retiming->beat_count; i++) {
        const ConformedBeat *beat = &retiming->beats[i];
        rows[i + 1] =
            (TableRow){{beat->name, seconds_text(arena, beat->due),
                        seconds_text(arena, beat->before), seconds_text(arena, beat->after)}};
    }
    terminal_print_table(stream, arena, "", "lrrr", rows, retiming->beat_count + 1);
    fputc('\n', stream);
}

static void print_stretches(FILE *stream, Arena *arena, const Stretch *stretches, int count) {
    TableRow *rows = ARENA_NEW(arena, TableRow, count + 1);
    rows[0] = (TableRow){{"from", "to", "lasted", "lasts", "stretch"}};
    for (int i = 0; i < count; i++) {
        Stretch stretch = stretches[i];
        double lasted = stretch.to - stretch.from;
        rows[i + 1] =
            (TableRow){{seconds_text(arena, stretch.from), seconds_text(arena, stretch.to),
                        seconds_text(arena, lasted), seconds_text(arena, stretch.length),
                        lasted > 0           ? arena_format(arena, "%.2fx", stretch.length / lasted)
                        : stretch.length > 0 ? "added"
                                             : "taken out"}};
    }
    terminal_print_table(stream, arena, "", "rrrrr", rows, count + 1);
    fputc('\n', stream);
}

static void print_text(const Session *session, const Retiming *retiming, FILE *stream) {
    const Film *film = &retiming->draft->project->film;
    int count;
    const Stretch *stretches = time_map_stretches(session->arena, retiming->map, &count);
    if (retiming->beat_count)
        print_beats(stream, session->arena, retiming);
    if (count)
        print_stretches(stream, session->arena, stretches, count);
    if (film->frame_count != session->film->frame_count)
        fprintf(stream, "The film lasted %.3f s, and lasts %.3f s.\n",
                film_time(film, session->film->frame_count), film_time(film, film->frame_count));
}

static void write_beats(Json *json, const Retiming *retiming) {
    json_array(json, "beats");
    for (int i = 0; i < retiming->beat_count; i++) {
        json_object(json, NULL);
        json_string(json, "name", retiming->beats[i].name);
        json_fixed(json, "score", retiming->beats[i].due, 3);
        json_fixed(json, "before", retiming->beats[i].before, 3);
        json_fixed(json, "measured", retiming->beats[i].after, 3);
        json_end(json);
    }
    json_end(json);
}

static void write_stretches(Json *json, Arena *arena, TimeMap map) {
    int count;
    const Stretch *stretches = time_map_stretches(arena, map, &count);
    json_array(json, "passages");
    for (int i = 0; i < count; i++) {
        json_object(json, NULL);
        json_fixed(json, "from", stretches[i].from, 3);
        json_fixed(json, "to", stretches[i].to, 3);
        json_fixed(json, "lasts", stretches[i].length, 3);
        json_end(json);
    }
    json_end(json);
}

static void print_json(const Session *session, const Retiming *retiming, const char *const *paths,
                       int count) {
    const RetimedFilm *draft = retiming->draft;
    const Film *film = draft ? &draft->project->film : session->film;
    Json json = session_begin_json(paths, count, 2);
    json_bool(&json, "ok", draft);
    json_fixed(&json, "duration", film_time(film, film->frame_count), 3);
    write_beats(&json, retiming);
    write_stretches(&json, session->arena, draft ? retiming->map : (TimeMap){0});
    json_array(&json, "reasons");
    for (int i = 0; i < retiming->reason_count; i++)
        json_string(&json, NULL, retiming->reasons[i]);
    json_end(&json);
    if (draft && options_have(&session->options, OPTION_DRY_RUN))
        changes_add_diff(&json, film->folder, &draft->changes);
    json_end(&json);
}

bool retiming_open(Session *session, Original *original) {
    source_observe((SourceObserver){0}); // the film's own files are to be written
    Report report = {0};
    *original = (Original){0};
    const char *path = session_film_path(session), *score = session->options.score;
    session->project = project_load_fresh(path, bake_cache_of(session), SEVERITY_WARNING, &report);
    bool opened = session->project && !report.error_count && original_open(original, path, &report);
    if (opened) {
        report_release(&report); // the retimed film's warnings are the ones that matter
        session->film = &session->project->film;
        session->project->may_grow = true;
        opened = !score || project_load_score(session->project, score, &report);
    }
    session_print_report(session, &report);
    report_release(&report);
    return opened;
}

void retiming_print_refusal(const Session *session, const Retiming *retiming) {
    if (options_have(&session->options, OPTION_JSON))
        print_json(session, retiming, NULL, 0);
    fputs("The film cannot be conformed to this score, so nothing was changed:\n", stderr);
    for (int i = 0; i < retiming->reason_count; i++) {
        fputs("  ", stderr);
        terminal_print_line(stderr, retiming->reasons[i]);
    }
}

bool retiming_finish(const Session *session, const Retiming *retiming, Error *error) {
    const Changes *changes = &retiming->draft->changes;
    const char *folder = session->film->folder;
    bool is_dry = options_have(&session->options, OPTION_DRY_RUN);
    int count = is_dry ? 0 : changes->count;
    if (count && !changes_commit(folder, changes, retiming->command, error))
        return false;
    const char **paths = ARENA_NEW(session->arena, const char *, count);
    for (int i = 0; i < count; i++)
        paths[i] = changes->after[i].path;
    if (options_have(&session->options, OPTION_JSON)) {
        print_json(session, retiming, paths, count);
        return true;
    }
    if (is_dry)
        changes_write_diff(stdout, folder, changes);
    if (!is_dry || !options_have(&session->options, OPTION_QUIET))
        print_text(session, retiming, is_dry ? stderr : stdout);
    session_note_files(session, paths, count);
    if (!changes->count)
        session_note(session, "Nothing needs to change.");
    else if (count)
        session_note(session, "`dowel undo` takes this back.");
    return true;
}
