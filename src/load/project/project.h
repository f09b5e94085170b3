// Text to a checked film and its score.
#pragma once

#include "core/base/report.h"
#include "film/model/film.h"
#include "film/score/score.h"
#include "load/fields/times.h"

// The included file called baked.yaml, which `dowel bake` writes.
typedef struct {
    const char *path;  // NULL when the film includes none
    Origin origin;     // of its name in the include list
    bool read_unasked; // the film lists none, and reads the one beside it when that is there
} BakedFile;

typedef struct {
    Film film;
    Score score;
    BakedFile baked;
    const Node *text; // all of its files, merged
    Names referenced; // as "material pine": each name that one thing gives for another
    bool may_grow;    // it is about to be retimed, so a score file may run past its end
    Arena *arena;
} Project;

// `path` is a film file, or a folder that holds film.yaml. Every mistake and warning goes into
// `report`. Returns NULL when that holds a mistake. The baked file is read as it is: commands
// load through author/bake/bake.h.
Project *project_load(const char *path, Report *report);
// The same, leaving out the keys in the baked file, which need not exist.
Project *project_load_unbaked(const char *path, Report *report);
// Either of those, noting each time that is read in `times`. Its nodes are the project's.
Project *project_load_logged(const char *path, bool with_baked, TimeLog *times, Report *report);
// As project_load(), but NULL only when the film file cannot be read, or the report is closed. With
// a mistake, the film has defaults and gaps: it can be searched for more mistakes, but not posed.
// `baked_text`, unless it is NULL, is read in place of the baked file.
Project *project_load_draft(const char *path, bool with_baked, const char *baked_text,
                            Report *report);
void project_destroy(Project *project);

// A list of markers changes the times of the beats that it names. Any other file is YAML that needs
// only `dowel` and `score`, and replaces the whole score.
bool project_load_score(Project *project, const char *path, Report *report);
