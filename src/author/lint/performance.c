#include "author/lint/warnings.h"

#include "author/lint/origins.h"
#include "author/probe/direction.h"
#include "film/pose/jumps.h"
#include "film/speech/speech.h"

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

void check_lines(const Film *film, Report *report) {
    double end = film_time(film, film->frame_count);
    for (int i = 0; i < film->audio.line_count; i++) {
        const Line *line = &film->audio.lines[i];
        if (!line->text[0] && report->error_count) // its text may be the mistake
            continue;
        Error error;
        Speech *speech = speech_create(line, &error);
        if (!speech) {
            report_error(report, line->origin, "%s", error.message);
            continue;
        }
        double over = line->time + speech->duration - speech->onset - end;
        if (line->time < end && over > 0.01)
            report_warning(report, line->origin,
                           "line '%s' runs %.2f s past the film's end; start it earlier, or "
                           "lengthen `duration`",
                           line->name, over);
        speech_destroy(speech);
    }
}
