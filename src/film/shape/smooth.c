// Smooth solids: one octant, as the product of two arcs, mirrored seven times.
#include "core/base/memory.h"
#include "core/math/exact.h"
#include "film/shape/builder.h"

#include <assert.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

// A quarter of the unit superellipse u^(2/e) + v^(2/e) = 1, cut into as few chords as will do.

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

static Arc arc_fit(const ArcFit *fit) {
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

// The mesh.

// Of the largest half-extent, before any shear. This bounds the number of triangles.
static const double FINEST_TOLERANCE = 1e-5;

// Levels run from the top pole, 0, to the bottom one. Columns run from +X toward +Z.
typedef struct {
    const Superquadric *solid;
    Arc ring;    // u is x and v is z
    Arc profile; // u scales the ring and v is y
    int columns, last_level;
} OctantGrid;

static ArcPoint mirrored(ArcPoint point, double sign_u, double sign_v) {
    return (ArcPoint){point.u * sign_u, point.v * sign_v, point.normal_u * sign_u,
                      point.normal_v * sign_v};
}

// The ring at one end, 0 or 1, of the chord after `column`. Two quadrants that share a point may
// give it different normals, as they do along the edges of an octahedron.
static ArcPoint ring_at(const OctantGrid *grid, int column, int end) {
    int chords = grid->ring.chord_count, quadrant = column / chords, step = column % chords + end;
    double side = quadrant == 1 || quadrant == 2 ? -1 : 1, reach = 1 + side * grid->solid->bulge;
    ArcPoint point = mirrored(grid->ring.points[quadrant % 2 ? chords - step : step], side,
                              quadrant >= 2 ? -1 : 1);
    point.u *= reach;
    point.normal_u /= reach;
    return point;
}

// The same for the chord below `level`.
static ArcPoint profile_at(const OctantGrid *grid, int level, int end) {
    int chords = grid->profile.chord_count;
    return mirrored(grid->profile.points[abs(chords - level - end)], 1, level < chords ? 1 : -1);
}

static int vertex_at(const OctantGrid *grid, int level, int column) {
    if (level == 0)
        return 0;
    int first = 1 + (level - 1) * grid->columns;
    return level == grid->last_level ? first : first + column % grid->columns;
}

// The gradient of the solid's implicit function.
static Vec3 normal_at(const Superquadric *solid, ArcPoint profile, ArcPoint ring) {
    const double thinnest = 1e-9; // a taper of 1 narrows to nothing at a pole
    double x = profile.normal_u * ring.normal_u / fmax(1 - solid->taper_x * profile.v, thinnest);
    double z = profile.normal_u * ring.normal_v / fmax(1 - solid->taper_z * profile.v, thinnest);
    double y =
        profile.normal_v + profile.u * (x * ring.u * solid->taper_x + z * ring.v * solid->taper_z);
    return builder_normal(solid, (Vec3){x / solid->size.x, y / solid->size.y, z / solid->size.z});
}

static void add_vertices(Mesh *mesh, const OctantGrid *grid) {
    builder_add_vertex(mesh, grid->solid, (Vec3){0, 1, 0});
    for (int level = 1; level < grid->last_level; level++) {
        ArcPoint profile = profile_at(grid, level, 0);
        for (int column = 0; column < grid->columns; column++) {
            ArcPoint ring = ring_at(grid, column, 0);
            builder_add_vertex(mesh, grid->solid,
                               (Vec3){profile.u * ring.u, profile.v, profile.u * ring.v});
        }
    }
    builder_add_vertex(mesh, grid->solid, (Vec3){0, -1, 0});
}

static void add_quad(Mesh *mesh, const OctantGrid *grid, int level, int column) {
    static const int DOWN[4] = {0, 0, 1, 1}, ROUND[4] = {0, 1, 1, 0};
    // Each mirror flips the diagonal.
    int flip = (column / grid->ring.chord_count + level / grid->profile.chord_count) % 2;
    int vertices[5];
    Vec3 normals[5];
    for (int k = 0; k < 4; k++) {
        int down = DOWN[(k + flip) % 4], round = ROUND[(k + flip) % 4];
        vertices[k] = vertex_at(grid, level + down, column + round);
        normals[k] =
            normal_at(grid->solid, profile_at(grid, level, down), ring_at(grid, column, round));
    }
    vertices[4] = vertices[0];
    normals[4] = normals[0];
    for (int k = 0; k <= 2; k += 2) // at a pole, one of the two has no area
        if (vertices[k] != vertices[k + 1] && vertices[k + 1] != vertices[k + 2])
            builder_add_triangle(mesh, vertices + k, normals + k);
}

// The errors of the two arcs add up, so each gets half of the tolerance.
static Arc fit_ring(const Superquadric *solid, double tolerance) {
    Vec3 reach = superquadric_bounds(solid);
    return arc_fit(&(ArcFit){solid->e2, reach.x, reach.x, reach.z, .tolerance = tolerance / 2});
}

static Arc fit_profile(const Superquadric *solid, Arc ring, double tolerance, double shorter_half) {
    ArcFit fit = {solid->e1, .least_u = fmin(shorter_half, solid->size.z), .scale_v = solid->size.y,
                  .tolerance = tolerance / 2,
                  .taper = fmax(fabs(solid->taper_x), fabs(solid->taper_z))};
    for (int k = 0; k < ring.chord_count; k++) {
        ArcPoint from = ring.points[k], to = ring.points[k + 1];
        Vec3 start = {from.u * solid->size.x, 0, from.v * solid->size.z};
        Vec3 end = {to.u * solid->size.x, 0, to.v * solid->size.z};
        fit.most_u = fmax(fit.most_u, fmax(vec_length(start), vec_length(end)));
        // Unequal tapers turn a chord as it rises, and its quad's diagonal leaves the surface.
        double turning = fmin(start.x - end.x, end.z - start.z);
        fit.twist = fmax(fit.twist, turning * fabs(solid->taper_x - solid->taper_z) / 4);
    }
    return arc_fit(&fit);
}

Mesh *smooth_mesh_create(const Superquadric *solid, double tolerance) {
    assert(solid->facets_round == 0);
    double largest = fmax(solid->size.x, fmax(solid->size.y, solid->size.z));
    // The arcs are fitted to the longer half, and more finely by as much as the shear can stretch.
    Superquadric even = {solid->size, solid->e1, solid->e2, solid->taper_x,
                         .taper_z = solid->taper_z};
    even.size.x *= 1 + fabs(solid->bulge);
    const Shear *shear = &solid->shear;
    double stretch = 1 + vec_length((Vec3){shear->x_by_z, shear->y_by_x, shear->y_by_z});
    tolerance = fmax(tolerance, largest * stretch * FINEST_TOLERANCE);
    double finer = tolerance / stretch;
    OctantGrid grid = {solid, .ring = fit_ring(&even, finer)};
    grid.profile = fit_profile(&even, grid.ring, finer, solid->size.x * (1 - fabs(solid->bulge)));
    grid.columns = 4 * grid.ring.chord_count;
    grid.last_level = 2 * grid.profile.chord_count;

    int between_poles = grid.columns * (grid.last_level - 1);
    Mesh *mesh = builder_start(solid, between_poles + 2, 2 * between_poles);
    mesh->slack = fmin(tolerance, largest);
    add_vertices(mesh, &grid);
    for (int level = 0; level < grid.last_level; level++)
        for (int column = 0; column < grid.columns; column++)
            add_quad(mesh, &grid, level, column);
    free(grid.ring.points);
    free(grid.profile.points);
    return mesh;
}
