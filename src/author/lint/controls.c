#include "check/warnings.h"

#include "author/direction.h"
#include "check/origins.h"

void warn_of_controls(const Project *project, const Rig *rig, Report *report) {
    for (const Blend *blend = rig->blends; blend < rig->blends + rig->blend_count; blend++) {
        if (!blend->clamped)
            continue;
        const char *name = rig->channel_names.names[blend->channel];
        Direction direction = direction_measure(project->arena, rig, blend);
        if (direction.verdict == DIRECTION_BROKEN)
            report_warning(report, origin_in_rig(project, rig, "controls", name),
                           "the control '%s' says %s, but at +1 %s; change its signs, or its name",
                           name, direction.word, direction.says);
    }
}
