#include "author/bake.h"
#include "base/outfile.h"
#include "cli/command.h"

#include <stdlib.h>

static bool save(Studio *studio, const Baking *baking, Error *error) {
    const BakedFile *baked = &studio->project->baked;
    const char *path = baked->path ? baked->path : studio_output(studio, "baked.yaml");
    if (!baked->path && !baking->foot_count)
        return error_set(error,
                         "nothing to bake: no actor has `steps`, and no gait has `contacts`");
    if (!bake_may_replace(path))
        return error_set(error, "%s was not written by `dowel bake`, so it is left as it is", path);
    if (!outfile_save(path, baking->text, baking->size, error))
        return false;
    studio_note(studio, "Baked %d key%s for %d gait%s and %d %s", baking->key_count,
                plural(baking->key_count), baking->gait_count, plural(baking->gait_count),
                baking->foot_count, baking->foot_count == 1 ? "foot" : "feet");
    studio_note_files(studio, &path, 1);
    if (!baked->path && !baked->read_unasked)
        studio_note(studio, "Add baked.yaml to the film's `include` list to use them.");
    return true;
}

static Status run(Studio *studio, Error *error) {
    Report report = {0};
    Baking baking = {0};
    studio->project = project_load_unbaked(studio_film_path(studio), &report);
    studio->film = studio->project ? &studio->project->film : NULL;
    bool baked = studio->film && bake_film(studio->film, &baking, &report);
    studio_print_report(studio, &report);
    report_release(&report);
    bool saved = baked && save(studio, &baking, error);
    free(baking.text);
    return saved ? STATUS_DONE : STATUS_ERROR;
}

const Command bake_command = {
    .name = "bake",
    .synopsis = "[FILM]",
    .summary = "work out leg angles from gaits and footsteps, and write them as keys",
    .details = "Finds the angles that keep each foot where its gait or its `steps` put it, and\n"
               "writes them as ordinary keys to the baked.yaml that the film includes, or else\n"
               "to one beside film.yaml, which reads it unasked. A step out of reach is a\n"
               "mistake that says by how much. Bake again after moving the body.\n",
    .example = "dowel bake && dowel trace",
    .operand = OPERAND_FILM_UNLOADED,
    .options = OPTION_JSON,
    .run = run,
};
