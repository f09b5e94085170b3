#include "cli/support/session.h"

#include "cli/support/bake_cache.h"
#include "cli/support/terminal.h"
#include "core/base/limits.h"

#include <string.h>

const char *studio_film_path(const Studio *studio) {
    return studio->options.operand ? studio->options.operand : ".";
}

bool studio_load(Studio *studio, Report *report) {
    const Options *options = &studio->options;
    studio->project = project_load_fresh(studio_film_path(studio), bake_cache_of(studio),
                                         SEVERITY_WARNING, report);
    if (!studio->project || report->error_count)
        return false;
    studio->film = &studio->project->film;
    return !options->score || project_load_score(studio->project, options->score, report);
}

bool studio_load_reporting(Studio *studio) {
    Report report = {0};
    bool loaded = studio_load(studio, &report);
    studio_print_report(studio, &report);
    report_release(&report);
    return loaded;
}

bool studio_set_stage(Studio *studio, Error *error) {
    const Options *options = &studio->options;
    int threads = options->threads ? options->threads : pool_core_count();
    studio->pool = pool_create(threads < LIMIT_THREADS ? threads : LIMIT_THREADS, error);
    if (!studio->pool)
        return false;
    RenderOptions render = {.width = options->width,
                            .height = options->height,
                            .quality = options->quality,
                            .scalar = options_have(options, OPTION_SCALAR),
                            .pool = studio->pool};
    studio->stage = stage_create(studio->film, render);
    return true;
}

void studio_close(Studio *studio) {
    if (studio->stage)
        stage_destroy(studio->stage);
    pool_destroy(studio->pool);
    if (studio->project)
        project_destroy(studio->project);
    arena_destroy(studio->arena);
}

const char *studio_output(const Studio *studio, const char *usual) {
    if (studio->options.output)
        return studio->options.output;
    const char *folder = studio->film->folder;
    return strcmp(folder, ".") ? arena_format(studio->arena, "%s/%s", folder, usual) : usual;
}

const char *studio_cache_folder(const Studio *studio, const Film *film) {
    return strcmp(film->folder, ".") ? arena_format(studio->arena, "%s/out/cache", film->folder)
                                     : "out/cache";
}

void studio_print_report(const Studio *studio, const Report *report) {
    bool quiet = options_have(&studio->options, OPTION_QUIET);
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

void studio_note(const Studio *studio, const char *format, ...) {
    if (options_have(&studio->options, OPTION_QUIET))
        return;
    Arena *arena = arena_create();
    va_list arguments;
    va_start(arguments, format);
    terminal_print_message(stderr, arena_format_list(arena, format, arguments));
    va_end(arguments);
    arena_destroy(arena);
}

void studio_note_files(const Studio *studio, const char *const *paths, int count) {
    if (!options_have(&studio->options, OPTION_JSON)) {
        for (int i = 0; i < count; i++)
            studio_note(studio, "Wrote %s", paths[i]);
        return;
    }
    Json json = json_writer(stdout, 0);
    json_object(&json, NULL);
    json_array(&json, "wrote");
    for (int i = 0; i < count; i++)
        json_string(&json, NULL, paths[i]);
    json_end(&json);
    json_end(&json);
}
