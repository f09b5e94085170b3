#include "render/gi/internal.h"

#include "core/base/memory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

// Bounces of the sky's light. A source's light has one more.
enum { BOUNCES = 3 };
// The weight of a probe inside a piece: it has a say only where none in the open does.
static const float BURIED_WEIGHT = 1e-3F;

typedef struct {
    Tracing tracing;
    TraceProbes *trace;
    ptrdiff_t size; // probes
    // One layer: the light that it was traced with, a copy of it so far, and the layer itself.
    ProbeLight *first, *before, *layer;
} ProbeSolver;

static void aim_rays(ProbeRay *rays) {
    double totals[FACE_COUNT] = {0}, bounce_totals[FACE_COUNT] = {0};
    Vec3 ways[PROBE_RAYS];
    for (int k = 0; k < PROBE_RAYS; k++) {
        ways[k] = k < BOUNCE_RAYS ? dome_direction(k, BOUNCE_RAYS)
                                  : dome_direction(k - BOUNCE_RAYS, PROBE_RAYS - BOUNCE_RAYS);
        for (int face = 0; face < FACE_COUNT; face++) {
            totals[face] += dome_facing(face, ways[k]);
            bounce_totals[face] += k < BOUNCE_RAYS ? dome_facing(face, ways[k]) : 0;
        }
    }
    for (int k = 0; k < PROBE_RAYS; k++) {
        scene_vector(rays[k].way, ways[k]);
        for (int face = 0; face < FACE_COUNT; face++) {
            rays[k].shares[face] = (float)(dome_facing(face, ways[k]) / totals[face]);
            rays[k].bounce_shares[face] = (float)(dome_facing(face, ways[k]) / bounce_totals[face]);
        }
    }
}

static void trace_slab(void *user, int slab, int worker) {
    (void)worker;
    const ProbeSolver *solver = user;
    const int *counts = solver->tracing.trace->grid->counts;
    for (int y = 0; y < counts[1]; y += 2)
        for (int x = 0; x < counts[0]; x += 2)
            solver->trace(&solver->tracing, (const int[]){x, y, 2 * slab});
}

// The traced light, plus what the surfaces in sight return of the light so far.
static void bounce_probe(const ProbeSolver *solver, ptrdiff_t probe) {
    float sums[3][FACE_COUNT] = {0};
    for (int k = 0; k < BOUNCE_RAYS; k++) {
        BounceHit hit = solver->tracing.bounce_hits[probe * BOUNCE_RAYS + k];
        for (int channel = 0; hit.box >= 0 && channel < 3; channel++) {
            float light = solver->before[hit.light][channel] *
                          solver->tracing.trace->boxes[hit.box].albedo[channel];
            for (int face = 0; face < FACE_COUNT; face++)
                sums[channel][face] += light * solver->tracing.rays[k].bounce_shares[face];
        }
    }
    for (int face = 0; face < FACE_COUNT; face++, probe += solver->size)
        for (int channel = 0; channel < 3; channel++)
            solver->layer[probe][channel] = solver->first[probe][channel] + sums[channel][face];
}

static void bounce_plane(void *user, int z, int worker) {
    (void)worker;
    const ProbeSolver *solver = user;
    ptrdiff_t plane = solver->size / solver->tracing.trace->grid->counts[2];
    for (ptrdiff_t probe = z * plane; probe < (z + 1) * plane; probe++)
        if (solver->first[probe][3] > 0)
            bounce_probe(solver, probe);
}

// The neighbours of a probe along `axis`; one beyond the grid is the probe itself.
static void find_neighbours(const ProbeGrid *grid, int axis, ptrdiff_t index, ptrdiff_t pair[2]) {
    int step = axis == 0 ? 1 : axis == 1 ? grid->counts[0] : grid->counts[0] * grid->counts[1];
    int line = (int)index / step % grid->counts[axis];
    pair[0] = line > 0 ? index - step : index;
    pair[1] = line + 1 < grid->counts[axis] ? index + step : index;
}

// Evens out the steps where a ray passes from one thing to another, across each face. It stops at
// buried probes, so never passes through a wall. Blurring along a face's own axis would not help.
static void smooth(const ProbeSolver *solver, int axis) {
    memcpy(solver->before, solver->layer, (size_t)solver->size * FACE_COUNT * sizeof(ProbeLight));
    for (ptrdiff_t probe = 0; probe < solver->size; probe++) {
        ptrdiff_t pair[2];
        find_neighbours(solver->tracing.trace->grid, axis, probe, pair);
        float total = 2 + solver->before[pair[0]][3] + solver->before[pair[1]][3];
        for (int face = 0; solver->before[probe][3] > 0 && face < FACE_COUNT; face++) {
            ProbeLight *from = solver->before + face * solver->size;
            for (int channel = 0; face / 2 != axis && channel < 3; channel++)
                solver->layer[face * solver->size + probe][channel] =
                    (2 * from[probe][channel] + from[pair[0]][channel] + from[pair[1]][channel]) /
                    total;
        }
    }
}

// A buried probe takes the least light of its open neighbours, which cannot leak.
static void fill_buried(const ProbeSolver *solver, ptrdiff_t probe) {
    ptrdiff_t near[6];
    for (ptrdiff_t axis = 0; axis < 3; axis++)
        find_neighbours(solver->tracing.trace->grid, (int)axis, probe, near + 2 * axis);
    for (ptrdiff_t face = 0; face < FACE_COUNT; face++) {
        ProbeLight *light = solver->layer + face * solver->size;
        for (int channel = 0; channel < 3; channel++) {
            float least = INFINITY;
            for (int k = 0; k < COUNT_OF(near); k++)
                if (solver->first[near[k]][3] > 0 && light[near[k]][channel] < least)
                    least = light[near[k]][channel];
            light[probe][channel] = least < INFINITY ? least * BURIED_WEIGHT : 0;
        }
        light[probe][3] = BURIED_WEIGHT;
    }
}

static void finish_layer(ProbeSolver *solver, Pool *pool) {
    size_t bytes = (size_t)solver->size * FACE_COUNT * sizeof(ProbeLight);
    memcpy(solver->first, solver->layer, bytes);
    for (int bounce = 0; bounce < BOUNCES; bounce++) {
        memcpy(solver->before, solver->layer, bytes);
        pool_run(pool, solver->tracing.trace->grid->counts[2], bounce_plane, solver);
    }
    for (int axis = 0; axis < 3; axis++)
        smooth(solver, axis);
    for (ptrdiff_t probe = 0; probe < solver->size; probe++)
        if (solver->first[probe][3] == 0)
            fill_buried(solver, probe);
}

ProbeLight *probe_trace_run(const ProbeTrace *trace, bool scalar, Pool *pool) {
    assert(trace->layer_count <= PROBE_MOST_LAYERS);
    const int *counts = trace->grid->counts;
    assert(counts[0] % 2 == 0 && counts[1] % 2 == 0 && counts[2] % 2 == 0);
    ProbeSolver solver = {.trace = KERNEL_CHOOSE(trace_probes, scalar),
                          .size = probe_grid_size(trace->grid)};
    size_t faces = (size_t)solver.size * FACE_COUNT;
    solver.tracing.trace = trace;
    solver.tracing.light = memory_alloc(faces * (size_t)trace->layer_count, sizeof(ProbeLight));
    solver.tracing.bounce_hits = memory_alloc((size_t)solver.size * BOUNCE_RAYS, sizeof(BounceHit));
    solver.first = memory_alloc(faces, sizeof(ProbeLight));
    solver.before = memory_alloc(faces, sizeof(ProbeLight));
    aim_rays(solver.tracing.rays);
    pool_run(pool, counts[2] / 2, trace_slab, &solver);
    for (int layer = 0; layer < trace->layer_count; layer++) {
        solver.layer = solver.tracing.light + faces * (size_t)layer;
        finish_layer(&solver, pool);
    }
    free(solver.before);
    free(solver.first);
    free(solver.tracing.bounce_hits);
    return solver.tracing.light;
}
