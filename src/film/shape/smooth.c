// Smooth solids: one octant, as the product of two arcs, mirrored seven times.
#include "film/shape/arc.h"
#include "film/shape/builder.h"

#include <stdlib.h>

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
