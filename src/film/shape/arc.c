#include "film/shape/arc.h"

#include "core/base/memory.h"
#include "core/math/exact.h"

#include <math.h>
#include <stdbool.h>

// Normals are blended along a chord, so one that runs from a flat side into a corner would be
// shaded like a cushion. A chord long enough to show that may lean only so far from the blend.
static const double MOST_LEAN = 0.05;    // radians
static const double VISIBLE_LENGTH = 16; // tolerances

typedef struct {
    double u, v;
} ArcDirection;

// Where the ray toward (1 - t, t) meets the curve.
static ArcPoint point_at(double exponent, double t) {
    double power = 2 / exponent, ratio = fmin(t, 1 - t) / fmax(t, 1 - t);
    // With an exponent of 2 the curve is one straight line.
    double slope = exponent == 2 ? 1 : ratio > 0 ? exact_pow(ratio, power - 1) : 0;
    double major = exact_pow(1 + slope * ratio, -1 / power), minor = major * ratio;
    double normal = 1 / (major + slope * minor);
    return t <= 0.5 ? (ArcPoint){major, minor, normal, normal * slope}
                    : (ArcPoint){minor, major, normal * slope, normal};
}

// The most that normal · point reaches on the curve: the dual norm.
static double support(double exponent, ArcDirection normal) {
    double large = fmax(normal.u, normal.v), small = fmin(normal.u, normal.v);
    if (exponent == 2 || small <= 0)
        return large;
    double dual = 2 / (2 - exponent);
    return large * exact_pow(1 + exact_pow(small / large, dual), 1 / dual);
}

static double length_of(double u, double v) {
    return sqrt(u * u + v * v);
}

// A bound on the distance from the curve to its chord, on the solid.
static double chord_error(const ArcFit *fit, ArcPoint from, ArcPoint to) {
    ArcDirection normal = {to.v - from.v, from.u - to.u};
    double gap = support(fit->exponent, normal) - (normal.u * from.u + normal.v * from.v);
    // A taper widens the curve, and shears it in a way that may undo some of its slope.
    double widest = 1 + fit->taper * to.v;
    double slope = fmax(0, normal.v - normal.u * from.u * fit->taper);
    double gradient = length_of(normal.u / (fit->most_u * widest), slope / fit->scale_v);
    double bend = fit->most_u * fit->taper * normal.u * normal.v / 4;
    return gap / gradient + bend + fit->twist * normal.u;
}

static ArcDirection unit_normal(double u, double v, double scale_u, double scale_v) {
    double length = length_of(u / scale_u, v / scale_v);
    return (ArcDirection){u / scale_u / length, v / scale_v / length};
}

static bool shades_evenly(const ArcFit *fit, double scale_u, ArcPoint from, ArcPoint to) {
    double run = from.u - to.u, rise = to.v - from.v;
    if (length_of(run * scale_u, rise * fit->scale_v) < VISIBLE_LENGTH * fit->tolerance)
        return true;
    ArcDirection chord = unit_normal(rise, run, scale_u, fit->scale_v);
    ArcDirection first = unit_normal(from.normal_u, from.normal_v, scale_u, fit->scale_v);
    ArcDirection last = unit_normal(to.normal_u, to.normal_v, scale_u, fit->scale_v);
    ArcDirection blend = unit_normal(first.u + last.u, first.v + last.v, 1, 1);
    return fabs(chord.u * blend.v - chord.v * blend.u) <= MOST_LEAN;
}

static bool chord_fits(const ArcFit *fit, ArcPoint from, double end) {
    ArcPoint to = point_at(fit->exponent, end);
    return chord_error(fit, from, to) <= fit->tolerance &&
           shades_evenly(fit, fit->least_u, from, to) && shades_evenly(fit, fit->most_u, from, to);
}

// The far end of the longest chord from `start` that fits, to within a thousandth of its length.
static double longest_chord(const ArcFit *fit, ArcPoint from, double start) {
    if (chord_fits(fit, from, 1))
        return 1;
    const double shortest = 1e-6; // floats could not tell the ends of a shorter one apart
    double good = start, bad = 1;
    while (bad - good > fmax(shortest, (good - start) / 1024)) {
        double middle = (good + bad) / 2;
        if (chord_fits(fit, from, middle))
            good = middle;
        else
            bad = middle;
    }
    return good > start ? good : bad;
}

Arc arc_fit(const ArcFit *fit) {
    Arc arc = {0};
    size_t capacity = 0;
    double t = 0;
    for (;; arc.chord_count++) {
        arc.points =
            memory_grow(arc.points, &capacity, (size_t)arc.chord_count + 1, sizeof *arc.points);
        arc.points[arc.chord_count] = point_at(fit->exponent, t);
        if (t == 1)
            return arc;
        t = longest_chord(fit, arc.points[arc.chord_count], t);
    }
}
