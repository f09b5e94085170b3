#include "check/warnings.h"

#include "check/origins.h"
#include "pose/jumps.h"

enum { MOST_WARNINGS = 10 }; // for one actor

static const char *say_remedy(Arena *arena, const Jump *jump) {
    if (!jump->cause)
        return "a gait or a wave does that: slow it, by less speed or a longer `stride`, or even "
               "out its keys";
    if (jump->cause->writing.as == WRITTEN_BAKED)
        return "give the step there more time or less reach";
    if (jump->wraps != 0)
        return arena_format(
            arena, "angles are not wrapped, so write %g here, and shift the later keys as much",
            jump->key->value - 360 * jump->wraps);
    return arena_format(
        arena,
        "give this key of '%s' more time, or end the one before it with `hold` if that is meant",
        jump->cause->writing.name);
}

void warn_of_jumps(const Project *project, Report *report) {
    const Film *film = &project->film;
    for (const Actor *actor = film->actors; actor < film->actors + film->actor_count; actor++) {
        Jump jumps[MOST_WARNINGS];
        int count = jumps_find(film, actor, jumps, MOST_WARNINGS);
        for (const Jump *jump = jumps; jump < jumps + count; jump++) {
            // Baked keys may be in no file.
            bool is_written = jump->cause && jump->cause->writing.as != WRITTEN_BAKED;
            report_warning(report,
                           is_written ? origin_of_key(project, actor, jump->cause, jump->key)
                                      : actor->origin,
                           "'%s.%s' jumps from %.4g to %.4g degrees at %df; %s", actor->name,
                           actor->rig->channel_names.names[jump->channel], jump->from, jump->to,
                           jump->frame, say_remedy(project->arena, jump));
        }
    }
}
