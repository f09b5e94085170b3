#include "proof/hull.h"

#include "base/memory.h"
#include "shape/mesh.h"

#include <stdlib.h>

static const double MESH_TOLERANCE = 0.0005; // m; or the share below of a large part's size
static const double LARGE_TOLERANCE = 0.002;
static const double PROBE_SPACING = 0.01; // m along each edge
static const double BALL_SPARE = 1.001;   // of its radius: far more than any rounding
enum { MOST_PROBES_AN_EDGE = 40, LEAF_PROBES = 8 };

typedef struct Face {
    Vec3 normal;
    double distance;
} Face;

// Ball n, unless it has LEAF_PROBES or fewer, shares its probes between balls 2n + 1 and 2n + 2.
typedef struct Ball {
    Vec3 centre;
    double radius;
    int first, count;
} Ball;

static void add_probes(Arena *arena, const Mesh *mesh, double spacing, Hull *hull) {
    Vec3 *probes = NULL;
    size_t capacity = 0, count = 0;
    for (int i = 0; i < 3 * mesh->triangle_count; i++) {
        uint32_t from = mesh->triangles[i / 3][i % 3], to = mesh->triangles[i / 3][(i + 1) % 3];
        if (from > to) // a closed mesh has each edge once in each direction
            continue;
        Vec3 start = mesh_vertex(mesh, from), end = mesh_vertex(mesh, to);
        int steps = (int)fmin(vec_distance(start, end) / spacing + 1, MOST_PROBES_AN_EDGE);
        probes = memory_grow(probes, &capacity, count + (size_t)steps, sizeof *probes);
        for (int step = 1; step < steps; step++)
            probes[count++] = vec_lerp(start, end, (double)step / steps);
    }
    probes = memory_grow(probes, &capacity, count + (size_t)mesh->vertex_count, sizeof *probes);
    for (int i = 0; i < mesh->vertex_count; i++)
        probes[count++] = mesh_vertex(mesh, (uint32_t)i);
    hull->probes = arena_copy(arena, probes, count, sizeof *probes);
    hull->probe_count = (int)count;
    free(probes);
}

// Moves the probes that are least along `axis` before `middle`, and the most after it.
static void part_probes(Vec3 *probes, int count, int middle, Vec3 axis) {
    for (int first = 0, last = count - 1; first < last;) {
        double pivot = vec_dot(probes[middle], axis);
        int low = first, high = last;
        while (low <= high) {
            while (vec_dot(probes[low], axis) < pivot)
                low++;
            while (vec_dot(probes[high], axis) > pivot)
                high--;
            if (low <= high) {
                Vec3 held = probes[low];
                probes[low++] = probes[high];
                probes[high--] = held;
            }
        }
        first = high < middle ? low : first;
        last = low > middle ? high : last;
    }
}

static void add_balls(Arena *arena, Hull *hull) {
    int count = 1;
    for (int most = hull->probe_count; most > LEAF_PROBES; most = (most + 1) / 2)
        count = 2 * count + 1;
    hull->balls = ARENA_NEW(arena, Ball, count);
    hull->balls[0].count = hull->probe_count;
    for (int n = 0; n < count; n++) {
        Ball *ball = &hull->balls[n];
        Vec3 *probes = hull->probes + ball->first, furthest = {0, 0, 0};
        for (int i = 0; i < ball->count; i++)
            ball->centre = vec_add(ball->centre, vec_scale(probes[i], 1.0 / ball->count));
        for (int i = 0; i < ball->count; i++) {
            Vec3 out = vec_sub(probes[i], ball->centre);
            furthest = vec_dot(out, out) > vec_dot(furthest, furthest) ? out : furthest;
        }
        ball->radius = vec_length(furthest) * BALL_SPARE;
        if (ball->count <= LEAF_PROBES)
            continue;
        int half = ball->count / 2;
        part_probes(probes, ball->count, half, furthest);
        hull->balls[2 * n + 1] = (Ball){.first = ball->first, .count = half};
        hull->balls[2 * n + 2] = (Ball){.first = ball->first + half, .count = ball->count - half};
    }
}

Hull hull_make(Arena *arena, const Solid *solid, double scale, bool with_probes) {
    Mesh *mesh =
        mesh_create(solid, fmax(MESH_TOLERANCE / scale, LARGE_TOLERANCE * vec_length(solid->size)));
    Hull hull = {ARENA_NEW(arena, Face, mesh->triangle_count), .reach = mesh->reach};
    for (int i = 0; i < mesh->triangle_count; i++) {
        Vec3 normal = mesh_face_normal(mesh, i);
        if (vec_length(normal) > 0)
            hull.faces[hull.face_count++] =
                (Face){normal, vec_dot(normal, mesh_vertex(mesh, mesh->triangles[i][0]))};
    }
    if (with_probes) {
        add_probes(arena, mesh, PROBE_SPACING / scale, &hull);
        add_balls(arena, &hull);
    }
    mesh_destroy(mesh);
    return hull;
}

static double depth_in_box(Vec3 reach, Vec3 point) {
    double x = reach.x - fabs(point.x), y = reach.y - fabs(point.y), z = reach.z - fabs(point.z);
    return x < y ? (x < z ? x : z) : (y < z ? y : z);
}

// How deep a point is in a hull; or, if that is no more than `least`, some depth that is no more.
// The search starts at `*face`, the one that ended it for a point near by.
static double depth_of_point(const Hull *hull, Vec3 point, double least, int *face) {
    double depth = depth_in_box(hull->reach, point);
    for (int tried = 0, j = *face; tried < hull->face_count && depth > least; tried++) {
        double inside = hull->faces[j].distance - vec_dot(hull->faces[j].normal, point);
        if (inside < depth) {
            depth = inside;
            *face = j;
        }
        j = j + 1 < hull->face_count ? j + 1 : 0;
    }
    return depth;
}

double hull_depth_in(const Hull *hull, const Transform *place, const Hull *other,
                     const Transform *other_place, double least) {
    Transform inverse = transform_inverse(other_place), into = transform_compose(&inverse, place);
    double scale = vec_length(other_place->x), size = vec_length(into.x), deepest = least / scale;
    bool is_deeper = false;
    int waiting[8 * sizeof(int)] = {0}, face = 0;
    for (int count = 1; count;) {
        int n = waiting[--count];
        const Ball *ball = &hull->balls[n];
        // No probe is deeper than the ball's centre by more than its radius.
        double needed = deepest - ball->radius * size;
        if (depth_of_point(other, transform_point(&into, ball->centre), needed, &face) < needed)
            continue;
        if (ball->count > LEAF_PROBES) {
            waiting[count++] = 2 * n + 1;
            waiting[count++] = 2 * n + 2;
            continue;
        }
        for (int i = ball->first; i < ball->first + ball->count; i++) {
            double depth =
                depth_of_point(other, transform_point(&into, hull->probes[i]), deepest, &face);
            if (depth > deepest) {
                deepest = depth;
                is_deeper = true;
            }
        }
    }
    return is_deeper ? deepest * scale : least;
}
