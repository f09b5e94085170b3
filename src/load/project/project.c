#include "load/project/project.h"

#include "load/project/include.h"
#include "load/sections/sections.h"
#include "load/source/source.h"

static void read_project(Reader *reader, const Node *root, Project *project) {
    project->text = reader->root = root;
    fields_open(reader, root, &FILM_FIELDS, ANY_VARIANT);
    // Only a misspelt one is left in the merged text, and its files have not been read.
    reader->unread.anything |= node_get(root, "include") != NULL;
    load_header(reader, root);
    Names materials = load_look(reader, root);
    Rigs rigs = load_rigs(reader, node_get(root, "rigs"), &materials);
    Names actors = load_actors(reader, root, &rigs, &materials);
    if (reader->report->closed)
        return;
    load_shots(reader, node_get(root, "shots"), node_get(root, "camera"), &actors);
    load_audio(reader, root, &actors);
    load_blinks(reader);
    load_cards(reader, root, &actors);
    load_effects(reader, root, &actors);
    load_measures(reader, root, &actors);
    load_proof_limits(reader, node_get(root, "proof"), &actors);
    project->score = load_score(reader, node_get(root, "score"));
    project->referenced = reader->referenced;
}

static Project *load_draft(const char *path, bool with_baked, const char *baked_text,
                           TimeLog *times, Report *report) {
    Arena *arena = arena_create();
    Project *project = ARENA_NEW(arena, Project, 1);
    project->arena = arena;
    Reader reader = {arena, report, &project->film, .for_baking = !with_baked, .times = times};
    const char *file = film_file(arena, path);
    project->film.folder = path_folder(arena, file);
    int lock = folder_lock(project->film.folder, false);
    Error error;
    const Node *root = NULL;
    if (folder_check_whole(project->film.folder, &error))
        root = include_all(&reader, file, with_baked, baked_text, &project->baked);
    else
        report_close(report, (Origin){.file = file}, "%s", error.message);
    if (root)
        read_project(&reader, root, project);
    folder_unlock(lock);
    if (!root || report->closed) {
        arena_destroy(arena);
        return NULL;
    }
    return project;
}

Project *project_load_draft(const char *path, bool with_baked, const char *baked_text,
                            Report *report) {
    return load_draft(path, with_baked, baked_text, NULL, report);
}

Project *project_load_logged(const char *path, bool with_baked, TimeLog *times, Report *report) {
    Project *project = load_draft(path, with_baked, NULL, times, report);
    if (!report->error_count)
        return project;
    project_destroy(project);
    return NULL;
}

Project *project_load(const char *path, Report *report) {
    return project_load_logged(path, true, NULL, report);
}

Project *project_load_unbaked(const char *path, Report *report) {
    return project_load_logged(path, false, NULL, report);
}

void project_destroy(Project *project) {
    if (project)
        arena_destroy(project->arena);
}
