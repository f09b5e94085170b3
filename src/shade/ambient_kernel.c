// Reads the probes. A plane takes the light of the three faces nearest its own, in the proportions
// of its normal's squared components.
#include "shade/fragment.h"
#include "shade/sky.h"
#include "shade/span.h"

// The squared component below which a face is left out. The rest are lessened to match.
static const float SLIGHTEST = 0.02F;

// The cell that each point is in along one axis, and the share of the way across it.
LANES_INLINE I8 locate(const Lattice *lattice, int axis, int first, float most, F8 at, F8 *share) {
    const float *lines = lattice->lines[axis];
    int last = lattice->counts[axis] - 2;
    F8 place = f8_all((float)first);
    for (int k = first; k <= last && lines[k] < most; k++)
        place = f8_add(
            place,
            f8_clamp(f8_scale(f8_sub(at, f8_all(lines[k])), 1 / (lines[k + 1] - lines[k])), 0, 1));
    I8 cell = i8_floor(f8_min(place, f8_all((float)last)));
    *share = f8_sub(place, f8_from_i8(cell));
    return cell;
}

static int first_cell(const Lattice *lattice, int axis, float least) {
    int cell = 0;
    for (int step = LATTICE_MOST_LINES / 2; step; step /= 2)
        cell +=
            cell + step <= lattice->counts[axis] - 2 && lattice->lines[axis][cell + step] <= least
                ? step
                : 0;
    return cell;
}

// Adds to `sums` the eight corners of each lane's cell, whose first is at `index`.
LANES_INLINE void add_corners(const Probes *probes, I8 index, const F8 shares[3], F8 weight,
                              F8 sums[4]) {
    const int *counts = probes->lattice->counts;
    int32_t lanes[LANES];
    i8_store(lanes, index);
    bool one_cell = mask_bits(i8_equal(index, i8_all(lanes[0]))) == ALL_LANES;
    F8 far = f8_mul(weight, shares[2]), by_z[2] = {f8_sub(weight, far), far};
#pragma GCC unroll 4
    for (int edge = 0; edge < 4; edge++) {
        F8 high = f8_mul(by_z[edge / 2], shares[1]),
           by_y = edge % 2 ? high : f8_sub(by_z[edge / 2], high);
        F8 right = f8_mul(by_y, shares[0]), by_x[2] = {f8_sub(by_y, right), right};
        const ProbeLight *row =
            probes->light + (ptrdiff_t)(edge / 2 * counts[1] + edge % 2) * counts[0];
#pragma GCC unroll 2
        for (int i = 0; i < 2; i++) {
            const float *shared = row[i + lanes[0]];
            F8 light[4] = {f8_all(shared[0]), f8_all(shared[1]), f8_all(shared[2]),
                           f8_all(shared[3])};
            if (!one_cell)
                f8_gather_quads(row[i], i8_shift_left(index, 2), light);
#pragma GCC unroll 4
            for (int k = 0; k < 4; k++)
                sums[k] = f8_mad(light[k], by_x[i], sums[k]);
        }
    }
}

LANES_INLINE V8 read_faces(const Probes *probes, I8 cell, const F8 shares[3], V8 way) {
    const F8 zero = f8_all(0), parts[3] = {way.x, way.y, way.z};
    F8 sums[4] = {zero, zero, zero, f8_all(1e-20F)};
    int size = (int)lattice_size(probes->lattice);
    for (int axis = 0; axis < 3; axis++) {
        F8 weight = f8_max(f8_sub(f8_square(parts[axis]), f8_all(SLIGHTEST)), zero);
        if (!mask_any(f8_greater(weight, zero)))
            continue;
        I8 face =
            i8_add(i8_all(2 * axis * size), i8_and(f8_greater(zero, parts[axis]), i8_all(size)));
        add_corners(probes, i8_add(cell, face), shares, weight, sums);
    }
    return v8_scale((V8){sums[0], sums[1], sums[2]}, f8_inverse(sums[3]));
}

void KERNEL(ambient_light)(const Scene *scene, int piece, const Hits *hits, const V8 *ways,
                           int count, V8 *light) {
    const Probes *probes = &scene->probes;
    if (!probes->light || count < 1) {
        for (int n = 0; n < count; n++)
            light[n] = sky_ambient(&scene->dome, ways[n]);
        return;
    }
    const Lattice *lattice = probes->lattice;
    V8 points[RUN_LENGTH];
    for (int n = 0; n < count; n++)
        points[n] = v8_mad(hits[n].normal, f8_all(probes->standoffs[piece]),
                           v8_add(hits[n].position, v8_all(probes->eye)));
    Span span = span_of(points, count);
    int firsts[3];
    for (int axis = 0; axis < 3; axis++)
        firsts[axis] = first_cell(lattice, axis, span.least[axis]);
    for (int n = 0; n < count; n++) {
        F8 shares[3];
        I8 x = locate(lattice, 0, firsts[0], span.most[0], points[n].x, &shares[0]);
        I8 y = locate(lattice, 1, firsts[1], span.most[1], points[n].y, &shares[1]);
        I8 z = locate(lattice, 2, firsts[2], span.most[2], points[n].z, &shares[2]);
        I8 row = i8_add(i8_mul(z, i8_all(lattice->counts[1])), y);
        light[n] =
            read_faces(probes, i8_add(i8_mul(row, i8_all(lattice->counts[0])), x), shares, ways[n]);
    }
}
