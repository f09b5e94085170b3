#include "author/lint/warnings.h"

void warn_of_all(const Project *project, RenderContext *context, Report *report) {
    const Film *film = &project->film;
    Names cast = {0}; // the rigs that actors have
    for (int i = 0; i < film->actor_count; i++) {
        const Rig *rig = film->actors[i].rig;
        if (names_find(&cast, rig->name) >= 0)
            continue;
        names_add(&cast, project->arena, rig->name);
        warn_of_sides(project, rig, report);
        warn_of_controls(project, rig, report);
    }
    warn_of_unused(project, report);
    warn_of_units(project, report);
    warn_of_jumps(project, report);
    warn_of_unseen(film, context, report);
}
