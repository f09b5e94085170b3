#include "author/lint/warnings.h"
#include "core/base/memory.h"

#include "author/lint/origins.h"

static const double ROUNDING = 0.005; // of a number written to two decimals
static const double MOST_WEIGHT = 2;  // a control keyed a little past 1 only reaches its end sooner

// Whether it is pi or twice that, or a half, third or quarter of pi, to two decimals or more.
static bool is_round_in_radians(double value) {
    static const double SHARES[] = {2, 1, 0.5, 1.0 / 3, 0.25};
    for (int i = 0; i < COUNT_OF(SHARES); i++)
        if (fabs(fabs(value) - SHARES[i] * PI) < ROUNDING)
            return true;
    return false;
}

static bool is_control(const Rig *rig, int channel) {
    for (int i = 0; i < rig->blend_count; i++)
        if (rig->blends[i].channel == channel)
            return rig->blends[i].clamped;
    return false;
}

static void judge_track(const Project *project, const Actor *actor, const Track *track,
                        Report *report) {
    const Key *largest = track->curve.keys;
    for (int i = 1; i < track->curve.count; i++)
        if (fabs(track->curve.keys[i].value) > fabs(largest->value))
            largest = &track->curve.keys[i];
    Origin origin = origin_of_key(project, actor, track, largest);
    bool is_angle =
        track->channel < rig_axis_count(actor->rig) && track->channel % AXIS_COUNT <= AXIS_ROLL;
    if (is_angle && is_round_in_radians(largest->value))
        report_warning(report, origin,
                       "%g for '%s' looks like radians; angles are degrees, so write %.0f",
                       largest->value, track->writing.name, largest->value * 180 / PI);
    if (is_control(actor->rig, track->channel) && fabs(largest->value) > MOST_WEIGHT)
        report_warning(report, origin,
                       "%g for the control '%s' counts as %d; a control is not in degrees, so "
                       "write a weight from -1 to 1",
                       largest->value, track->writing.name, largest->value < 0 ? -1 : 1);
}

void warn_of_units(const Project *project, Report *report) {
    const Film *film = &project->film;
    for (const Actor *actor = film->actors; actor < film->actors + film->actor_count; actor++)
        for (int i = 0; i < actor->tracks.count; i++)
            if (actor->tracks.items[i].writing.as == WRITTEN_KEYS)
                judge_track(project, actor, &actor->tracks.items[i], report);
}
