// A quarter of the unit superellipse u^(2/e) + v^(2/e) = 1, cut into as few chords as will do.
#pragma once

typedef struct {
    double u, v;
    double normal_u, normal_v; // outward, scaled so that normal · point = 1
} ArcPoint;

// How the curve is stretched on the solid, and how closely its chords must follow it there.
typedef struct {
    double exponent;
    double least_u, most_u; // the range of the scale of u
    double scale_v;
    double taper; // u is also scaled by as much as 1 ± taper × v
    double twist; // error added for each unit of v that a chord spans
    double tolerance;
} ArcFit;

// From exactly (1, 0) to exactly (0, 1). Release `points` with free().
typedef struct {
    ArcPoint *points;
    int chord_count;
} Arc;

Arc arc_fit(const ArcFit *fit);
