// Trilinear look-up of the irradiance probes. Each is an ambient cube (McTaggart 2004): a normal
// takes the light of its three nearest faces, in the proportions of its squared components.
#include "render/scene/aabb.h"
#include "render/scene/fragment.h"
#include "render/scene/lookup.h"
#include "render/scene/sky.h"

// The squared component below which a face is left out. The rest are lessened to match.
static const float SLIGHTEST = 0.02F;

// The cells along one axis that a run lies in.
typedef struct {
    const float *lines;
    int first, last;
    float gain; // 1 over the width of the first
} GridInterval;

// The cell that each point is in along one axis, and the share of the way across it.
SIMD_INLINE I8 locate(const GridInterval *interval, F8 at, F8 *share) {
    const float *lines = interval->lines;
    I8 cell = i8_all(interval->first);
    F8 from = f8_all(lines[interval->first]), gain = f8_all(interval->gain);
    for (int k = interval->first + 1; k <= interval->last; k++) {
        I8 beyond = f8_greater(at, f8_all(lines[k]));
        cell = i8_sub(cell, beyond);
        from = f8_select(beyond, f8_all(lines[k]), from);
        gain = f8_select(beyond, f8_all(1 / (lines[k + 1] - lines[k])), gain);
    }
    *share = f8_clamp(f8_mul(f8_sub(at, from), gain), 0, 1);
    return cell;
}

static int first_cell(const ProbeGrid *grid, int axis, float least) {
    int cell = 0;
    for (int step = GRID_MOST_LINES / 2; step; step /= 2)
        cell += cell + step <= grid->counts[axis] - 2 && grid->lines[axis][cell + step] <= least
                    ? step
                    : 0;
    return cell;
}

static GridInterval interval_of(const ProbeGrid *grid, int axis, const Aabbf *box) {
    const float *lines = grid->lines[axis];
    int first = first_cell(grid, axis, box->least[axis]), last = first;
    while (last < grid->counts[axis] - 2 && lines[last + 1] < box->most[axis])
        last++;
    return (GridInterval){lines, first, last, 1 / (lines[first + 1] - lines[first])};
}

// Adds to `sums` one face of the eight probes round each lane.
SIMD_INLINE void add_face(const Probes *probes, const ProbeLight *face, Lookup cells,
                          LookupKind kind, const F8 corners[8], F8 weight, F8 sums[4]) {
    const int *counts = probes->grid->counts;
    cells.kind = kind; // a constant, so that each kind is compiled apart
    F8 blend[4], light[4];
#pragma GCC unroll 8
    for (int corner = 0; corner < 8; corner++) {
        ptrdiff_t row = (ptrdiff_t)(corner / 4) * counts[1] + corner / 2 % 2;
        lookup_quads(face[row * counts[0] + corner % 2], &cells, light);
#pragma GCC unroll 4
        for (int k = 0; k < 4; k++)
            blend[k] =
                corner ? f8_mad(light[k], corners[corner], blend[k]) : f8_mul(light[k], corners[0]);
    }
#pragma GCC unroll 4
    for (int k = 0; k < 4; k++)
        sums[k] = f8_mad(blend[k], weight, sums[k]);
}

SIMD_INLINE V8 read_faces(const Probes *probes, I8 cell, const F8 shares[3], V8 way) {
    const F8 zero = f8_all(0), parts[3] = {way.x, way.y, way.z};
    F8 sums[4] = {zero, zero, zero, f8_all(1e-20F)}, corners[8] = {f8_all(1)};
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++)
#pragma GCC unroll 4
        for (int k = 0; k < 1 << axis; k++) {
            corners[k + (1 << axis)] = f8_mul(corners[k], shares[axis]);
            corners[k] = f8_sub(corners[k], corners[k + (1 << axis)]);
        }
    F8 weights[FACE_COUNT];
    unsigned faces = 0;
#pragma GCC unroll 3
    for (ptrdiff_t axis = 0; axis < 3; axis++) {
        F8 weight = f8_max(f8_sub(f8_square(parts[axis]), f8_all(SLIGHTEST)), zero);
        weights[2 * axis + 1] = f8_keep(f8_greater(zero, parts[axis]), weight);
        weights[2 * axis] = f8_sub(weight, weights[2 * axis + 1]);
        faces |= (unsigned)mask_any(f8_greater(weights[2 * axis], zero)) << 2 * axis;
        faces |= (unsigned)mask_any(f8_greater(weights[2 * axis + 1], zero)) << (2 * axis + 1);
    }
    Lookup cells = lookup_of(i8_shift_left(cell, 2));
    for (; faces; faces &= faces - 1) {
        int k = lanes_first(faces);
        const ProbeLight *face = probes->light + k * probe_grid_size(probes->grid);
        if (cells.kind == LOOKUP_ONE)
            add_face(probes, face, cells, LOOKUP_ONE, corners, weights[k], sums);
        else
            add_face(probes, face, cells, cells.kind, corners, weights[k], sums);
    }
    return v8_scale((V8){sums[0], sums[1], sums[2]}, f8_inverse(sums[3]));
}

void KERNEL(probe_irradiance)(const Scene *scene, const HitBatch *run_hits, const V8 *ways,
                              V8 *light) {
    const Probes *probes = &scene->probes;
    if (!probes->light) {
        for (int n = 0; n < run_hits->count; n++)
            light[n] = sky_ambient(&scene->dome, ways[n]);
        return;
    }
    const ProbeGrid *grid = probes->grid;
    float standoff = probes->standoffs[run_hits->piece];
    Aabbf box = aabb_along(&run_hits->positions, probes->eye, &run_hits->normals, standoff);
    GridInterval intervals[3];
    for (int axis = 0; axis < 3; axis++)
        intervals[axis] = interval_of(grid, axis, &box);
    for (int n = 0; n < run_hits->count; n++) {
        const Hits *hits = &run_hits->hits[n];
        V8 at = v8_mad(hits->normal, f8_all(standoff), v8_add(hits->position, v8_all(probes->eye)));
        F8 shares[3];
        I8 x = locate(&intervals[0], at.x, &shares[0]);
        I8 y = locate(&intervals[1], at.y, &shares[1]);
        I8 z = locate(&intervals[2], at.z, &shares[2]);
        I8 row = i8_add(i8_mul(z, i8_all(grid->counts[1])), y);
        light[n] =
            read_faces(probes, i8_add(i8_mul(row, i8_all(grid->counts[0])), x), shares, ways[n]);
    }
}
