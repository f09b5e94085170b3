#include "author/probe/probe.h"

#include "film/pose/pose.h"

#include <assert.h>

enum { MOST_SAID = 3, HALF_CYCLE = 8 }; // limbs in a sentence; phases that are tried
static const double LEAST_SHARE = 0.25; // of the greatest component, for another to be said
static const double WIDE_ARC = 70;      // degrees between how a place sets off and where it ends

typedef enum { TELLING_AXIS, TELLING_ONCE, TELLING_CYCLE } Telling;

// "forward and up", the greatest first. Of a swing, the greatest alone: "left and right".
static const char *way_in_words(Arena *arena, Vec3 way, Telling telling) {
    static const char *const WORDS[3][3] = {{"forward", "back", "forward and back"},
                                            {"up", "down", "up and down"},
                                            {"right", "left", "left and right"}};
    double unsaid[3] = {way.x, way.y, way.z};
    double least = LEAST_SHARE * fmax(fabs(way.x), fmax(fabs(way.y), fabs(way.z)));
    const char *said[3];
    int count = 0;
    for (; count < 3; count++) {
        int most = 0;
        for (int i = 1; i < 3; i++)
            if (fabs(unsaid[i]) > fabs(unsaid[most]) * (1 + 1e-9))
                most = i;
        if (telling == TELLING_CYCLE)
            return WORDS[most][2];
        if (count && fabs(unsaid[most]) <= least)
            break;
        said[count] = WORDS[most][unsaid[most] < 0];
        unsaid[most] = 0;
    }
    return count == 1   ? said[0]
           : count == 2 ? arena_format(arena, "%s and %s", said[0], said[1])
                        : arena_format(arena, "%s, %s and %s", said[0], said[1], said[2]);
}

static const char *length_in_words(Arena *arena, double metres) {
    return metres < 0.00995 ? arena_format(arena, "%.1f mm", metres * 1000)
           : metres < 0.995 ? arena_format(arena, "%.0f cm", metres * 100)
                            : arena_format(arena, "%.2f m", metres);
}

// By the side that now faces forward, or where that is on the axis, by the top.
static const char *turn_in_words(Arena *arena, const Displacement *displacement, Telling telling) {
    bool by_top = fabs(displacement->spin.x) > sqrt(0.5);
    const char *face = by_top ? "top" : "front";
    const char *way =
        way_in_words(arena, vec_cross(displacement->spin, (Vec3){!by_top, by_top, 0}), telling);
    if (telling == TELLING_AXIS)
        return arena_format(arena, "its %s turns %s", face, way);
    return arena_format(arena, "the %s of %s turns %s (%.0f°)", face, displacement->name, way,
                        displacement->degrees);
}

static const char *in_words(Arena *arena, const Displacement *displacement, Telling telling) {
    if (displacement->kind == DISPLACEMENT_TURN)
        return turn_in_words(arena, displacement, telling);
    const char *verb = telling == TELLING_CYCLE ? "swings" : "goes";
    if (telling == TELLING_ONCE &&
        vec_degrees_between(displacement->onset, displacement->shift) > WIDE_ARC)
        verb = arena_format(arena, "sets off %s, then goes",
                            way_in_words(arena, displacement->onset, telling));
    const char *words = arena_format(
        arena, "%s%s %s %s", displacement->kind == DISPLACEMENT_PART ? "the far end of " : "",
        displacement->name, verb, way_in_words(arena, displacement->shift, telling));
    if (telling == TELLING_AXIS)
        return words;
    return arena_format(arena, "%s (%s)", words,
                        length_in_words(arena, vec_length(displacement->shift)));
}

static Probing tell(Arena *arena, Displacements found, Telling telling) {
    const char *says = found.count ? in_words(arena, found.items, telling) : "nothing moves";
    for (int i = 1; i < found.count && i < MOST_SAID; i++)
        says = arena_format(arena, "%s; %s", says, in_words(arena, &found.items[i], telling));
    if (found.count > MOST_SAID)
        says = arena_format(arena, "%s; and %d more", says, found.count - MOST_SAID);
    return (Probing){says, found};
}

static Probing tell_change(Arena *arena, const PosedRig *posed_rig, double *values,
                           Telling telling) {
    PosedRig after = posed_rig_with(arena, posed_rig, values);
    return tell(arena, displacements_find(arena, posed_rig, &after), telling);
}

Probing probe_axis(Arena *arena, const PosedRig *posed_rig, int joint, Axis axis) {
    assert(axis <= AXIS_ROLL);
    double *values = posed_rig_values(arena, posed_rig);
    values[axis_channel(joint, axis)] += PROBE_DEGREES;
    return tell_change(arena, posed_rig, values, TELLING_AXIS);
}

Probing probe_blend(Arena *arena, const PosedRig *posed_rig, const Blend *blend) {
    PosedRig without = posed_rig_blended(arena, posed_rig, blend, 0);
    PosedRig with = posed_rig_blended(arena, posed_rig, blend, 1);
    return tell(arena, displacements_find(arena, &without, &with), TELLING_ONCE);
}

// One of `gait` and `wave` is given.
static PosedRig at_phase(Arena *arena, const PosedRig *posed_rig, const Gait *gait,
                         const Wave *wave, double phase) {
    double *values = posed_rig_values(arena, posed_rig);
    values[gait ? gait->channel : wave->channel] = 1;
    if (gait)
        motion_add_gait(gait, phase, values);
    else
        motion_add_swing(wave, phase, values);
    return posed_rig_with(arena, posed_rig, values);
}

static bool is_wider(Displacements a, Displacements b) {
    if (!a.count || !b.count)
        return a.count;
    double gain = vec_length(a.items->shift) - vec_length(b.items->shift);
    return gain != 0 ? gain > 0 : a.items->degrees > b.items->degrees;
}

static Probing probe_cycle(Arena *arena, const PosedRig *posed_rig, const Gait *gait,
                           const Wave *wave) {
    Displacements widest = {0};
    for (int i = 0; i < HALF_CYCLE; i++) {
        double phase = 0.5 * i / HALF_CYCLE;
        PosedRig from = at_phase(arena, posed_rig, gait, wave, phase);
        PosedRig to = at_phase(arena, posed_rig, gait, wave, phase + 0.5);
        Displacements found = displacements_find(arena, &from, &to);
        if (is_wider(found, widest))
            widest = found;
    }
    return tell(arena, widest, TELLING_CYCLE);
}

Probing probe_gait(Arena *arena, const PosedRig *posed_rig, const Gait *gait) {
    return probe_cycle(arena, posed_rig, gait, NULL);
}

Probing probe_wave(Arena *arena, const PosedRig *posed_rig, const Wave *wave) {
    if (wave->follows < 0)
        return probe_cycle(arena, posed_rig, NULL, wave);
    double *values = posed_rig_values(arena, posed_rig);
    for (const WaveLink *link = wave->links; link < wave->links + wave->link_count; link++)
        values[link->term.channel] -= link->term.amount;
    Probing probing = tell_change(arena, posed_rig, values, TELLING_ONCE);
    probing.says = arena_format(arena, "as %s rises, %s",
                                posed_rig->rig->channel_names.names[wave->follows], probing.says);
    return probing;
}
