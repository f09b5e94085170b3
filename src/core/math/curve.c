#include "core/math/curve.h"

#include "core/math/exact.h"

#include <stddef.h>

static double secant(const Key *from, const Key *to) {
    return (to->value - from->value) / (to->time - from->time);
}

// PCHIP (Fritsch and Butland): a weighted harmonic mean of the secants, level at a turning point.
static double monotone_slope(const Key *before, const Key *key, const Key *after) {
    double left = secant(before, key), right = secant(key, after);
    if (!(left * right > 0))
        return 0;
    double left_span = key->time - before->time, right_span = after->time - key->time;
    double left_weight = 2 * right_span + left_span, right_weight = right_span + 2 * left_span;
    return (left_weight + right_weight) / (left_weight / left + right_weight / right);
}

// `before` and `after` are NULL at the ends.
static void settle(const Key *before, Key *key, const Key *after) {
    if (key->ease == EASE_SLOPES)
        return;
    key->slope_in = key->slope_out = 0;
    if (!before || !after)
        return;
    // A neighbouring span that is at rest here brings the smooth one to rest too, without a kink.
    if (before->ease == EASE_STOP || before->ease == EASE_HOLD || key->ease == EASE_STOP ||
        key->ease == EASE_HOLD)
        return;
    key->slope_in = key->slope_out = monotone_slope(before, key, after);
}

void curve_settle_slopes(Key *keys, int count) {
    for (int i = 0; i < count; i++)
        settle(i > 0 ? &keys[i - 1] : NULL, &keys[i], i + 1 < count ? &keys[i + 1] : NULL);
}

static Key shifted(Key key, double time) {
    key.time += time;
    return key;
}

void curve_settle_cycle_slopes(Key *keys, int count) {
    for (int i = 0; i < count; i++) {
        Key before = i > 0 ? keys[i - 1] : shifted(keys[count - 1], -1);
        Key after = i + 1 < count ? keys[i + 1] : shifted(keys[0], 1);
        settle(&before, &keys[i], &after);
    }
}

double curve_span_at(const Key *from, const Key *to, double time) {
    double span = to->time - from->time, rise = to->value - from->value;
    double t = (time - from->time) / span;
    switch (from->ease) {
    case EASE_HOLD:
        return from->value;
    case EASE_LINEAR:
        return from->value + rise * t;
    case EASE_STOP:
        return from->value + rise * smoothstep(t);
    default:
        // Written as a change from the first value, so that a level span adds exactly 0.
        return from->value + (rise * smoothstep(t) +
                              span * t * (1 - t) * (from->slope_out * (1 - t) - to->slope_in * t));
    }
}

double curve_at(Curve curve, double time) {
    if (!curve.count)
        return 0;
    int low = 0, high = curve.count - 1;
    if (time <= curve.keys[low].time)
        return curve.keys[low].value;
    if (time >= curve.keys[high].time)
        return curve.keys[high].value;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        if (curve.keys[middle].time <= time)
            low = middle;
        else
            high = middle;
    }
    return curve_span_at(&curve.keys[low], &curve.keys[high], time);
}

double curve_cycle_at(Curve curve, double phase) {
    if (!curve.count)
        return 0;
    const Key *first = &curve.keys[0], *last = &curve.keys[curve.count - 1];
    phase -= floor(phase);
    if (phase >= first->time && phase < last->time)
        return curve_at(curve, phase);
    Key next = shifted(*first, 1);
    return curve_span_at(last, &next, phase < first->time ? phase + 1 : phase);
}

Vec3 curve3_at(const Curve3 *curve, double time) {
    return (Vec3){curve_at(curve->x, time), curve_at(curve->y, time), curve_at(curve->z, time)};
}

Curve constant_curve(Arena *arena, double value) {
    Key *key = ARENA_NEW(arena, Key, 1);
    key->value = value;
    return (Curve){key, 1};
}

Curve3 constant_curve3(Arena *arena, Vec3 value) {
    return (Curve3){constant_curve(arena, value.x), constant_curve(arena, value.y),
                    constant_curve(arena, value.z)};
}
