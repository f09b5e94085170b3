// Interpolates a piece's lattice. A fragment blends the one or two levels that suit its distance,
// the faces that its normal leans toward, and the corners of its cell that no plane hides from it.
#include "render/ambient/frame_light.h"
#include "render/occlusion/near_occlusion.h"

#include <float.h>
#include <math.h>

// The squared component of a normal below which a face is left out. The greatest is at least 1/3.
static const float SLIGHTEST = 0.22F;
// Of a cell: a fragment that is this near to one of its sides takes nothing from the other.
static const float SNAP = 0.02F;
// A level takes over from the finer one as its cells shrink from the first of these times the
// widest to the second.
static const float TAKES_OVER[] = {1.07F, 0.93F};
// A fragment that no corner can see tries so many finer levels, and is then left dark.
enum { FINER_LEVELS = 3 };

typedef struct {
    F8 weight, detail;
    V8 light, gradient, occluders;
} NodeBlend;

typedef struct {
    const FrameLight *frame;
    NodeKey key; // its piece and level
    bool occluded;
    TileNodes *nodes;
    int32_t number; // of its first face, as TileNodes has it
    int cells[3];
    float gains[3], offsets[3]; // from the solid to the lattice
} Level;

static void level_start(Level *level, int index) {
    level->key.level = (int16_t)index;
    Lattice lattice = traced_lattice(level->frame->traced, level->key.piece, index);
    for (int axis = 0; axis < 3; axis++) {
        double gain = lattice.cells[axis] ? 1 / lattice.spacing[axis] : 0;
        level->cells[axis] = lattice.cells[axis];
        level->gains[axis] = (float)gain;
        level->offsets[axis] = (float)(-lattice.first[axis] * gain);
    }
    level->number = ((level->key.piece + 1) * 64 + index - FINEST_LEVEL) * 8;
}

SIMD_INLINE const LightNode *find_node(Level *level, int face, int x, int y, int z) {
    int32_t lattice = level->number + face;
    unsigned slot =
        (unsigned)x + 9 * (unsigned)y + 67 * (unsigned)z + ((unsigned)lattice * 0x9e3779b1U >> 20);
    RememberedNode *own = &level->nodes->remembered[slot % REMEMBERED_NODES];
    if ((own->lattice ^ lattice) | (own->at[0] ^ x) | (own->at[1] ^ y) | (own->at[2] ^ z)) {
        NodeKey key = {level->key.piece, level->key.level, (int16_t)face, {x, y, z}};
        const LightNode *node = frame_light_node(level->frame, &key);
        *own = (RememberedNode){{x, y, z}, lattice, node};
        if (node->weight > 0)
            sampled_box_widen(&level->nodes->sampled, node->at, node->at);
    }
    return own->node;
}

SIMD_INLINE void add_node(const LightNode *node, V8 at, F8 weight, bool occluded, NodeBlend *sums) {
    weight = f8_scale(weight, node->weight);
    if (node->plane_count) {
        F8 height = f8_all(1);
        for (int k = 0; k < node->plane_count; k++)
            height = f8_min(f8_add(v8_dot(v8_all(node->planes[k]), at), f8_all(node->planes[k][3])),
                            height);
        weight = f8_mul(weight,
                        f8_keep(f8_greater(height, f8_all(0)), f8_max(height, f8_all(CLIP_FLOOR))));
    }
    sums->weight = f8_add(sums->weight, weight);
    sums->detail = f8_mad(f8_all(node->detail), weight, sums->detail);
    sums->light = v8_mad(v8_all(node->light), weight, sums->light);
    sums->gradient = v8_mad(v8_all(node->gradient), weight, sums->gradient);
    if (occluded)
        sums->occluders = v8_mad(v8_all(node->occluders), weight, sums->occluders);
}

// Each lane adds its own nodes in one order, and nothing for the other lanes'.
SIMD_INLINE NodeBlend read_level(Level *level, V8 at, V8 normal, I8 wanted) {
    const F8 zero = f8_all(0), places[] = {at.x, at.y, at.z},
             leans[] = {normal.x, normal.y, normal.z};
    NodeBlend sums = {zero, zero, {zero, zero, zero}, {zero, zero, zero}, {zero, zero, zero}};
    F8 shares[3][2], faces[FACE_COUNT];
    I8 cells[3];
    int32_t lanes[3][LANES];
    unsigned face_lanes[FACE_COUNT], side_lanes[3][2];
#pragma GCC unroll 3
    for (ptrdiff_t axis = 0; axis < 3; axis++) {
        F8 place = f8_line(places[axis], level->gains[axis], level->offsets[axis]);
        cells[axis] =
            i8_floor(f8_clamp(place, 0, (float)(level->cells[axis] - (level->cells[axis] > 0))));
        i8_store(lanes[axis], cells[axis]);
        shares[axis][1] =
            f8_clamp(f8_line(f8_sub(place, f8_from_i8(cells[axis])), 1 + 2 * SNAP, -SNAP), 0, 1);
        shares[axis][0] = f8_sub(f8_all(1), shares[axis][1]);
        F8 lean = f8_keep(wanted, f8_max(f8_sub(f8_square(leans[axis]), f8_all(SLIGHTEST)), zero));
        faces[2 * axis + 1] = f8_keep(f8_greater(zero, leans[axis]), lean);
        faces[2 * axis] = f8_sub(lean, faces[2 * axis + 1]);
#pragma GCC unroll 2
        for (int side = 0; side < 2; side++) {
            side_lanes[axis][side] = mask_bits(f8_greater(shares[axis][side], zero));
            face_lanes[2 * axis + side] = mask_bits(f8_greater(faces[2 * axis + side], zero));
        }
    }
    for (unsigned left = mask_bits(wanted); left;) {
        int lane = lanes_first(left), x = lanes[0][lane], y = lanes[1][lane], z = lanes[2][lane];
        I8 within = i8_and(i8_and(i8_equal(cells[0], i8_all(x)), i8_equal(cells[1], i8_all(y))),
                           i8_equal(cells[2], i8_all(z)));
        unsigned own = mask_bits(within);
        left &= ~own;
        for (int face = 0; face < FACE_COUNT; face++) {
            unsigned facing = own & face_lanes[face];
            for (int k = 0; facing && k < 2; k++)
                for (int j = 0; j < 2; j++) {
                    unsigned row = facing & side_lanes[2][k] & side_lanes[1][j];
                    if (!row)
                        continue;
                    F8 weight =
                        f8_mul(f8_mul(f8_keep(within, faces[face]), shares[2][k]), shares[1][j]);
                    for (int i = 0; i < 2; i++)
                        if (row & side_lanes[0][i])
                            add_node(find_node(level, face, x + i, y + j, z + k), at,
                                     f8_mul(weight, shares[0][i]), level->occluded, &sums);
                }
        }
    }
    return sums;
}

// In metres. Scenery has wider cells where it has fewer pixels to show them: at a glancing angle,
// on a side that is narrower than a cell, and where the lens will blur it. `normal` is in the
// solid.
SIMD_INLINE F8 widest_cell(const Scene *scene, const TracedPiece *scenery, const Hits *hits,
                           V8 normal) {
    F8 widest =
        f8_scale(f8_sqrt(v8_dot(hits->position, hits->position)), scene->soft_light->cell_angle);
    if (!scenery)
        return widest;
    F8 glancing = f8_inverse(f8_sqrt(f8_clamp(f8_scale(hits->facing, 2), 0.125F, 1)));
    F8 narrow =
        f8_div(f8_scale(widest, 0.6F), v8_dot(v8_mul(normal, normal), v8_all(scenery->widths)));
    F8 factor = f8_max(glancing, f8_clamp(narrow, 1, 3));
    float sharp = scene->sharp.most - scene->sharp.least;
    if (sharp < FLT_MAX) {
        F8 inverse_depth = hits->inverse_depth;
        F8 blur = f8_abs(
            f8_line(inverse_depth, 2 / sharp, -(scene->sharp.least + scene->sharp.most) / sharp));
        factor = f8_max(factor, f8_clamp(blur, 1, 2));
    }
    return f8_mul(widest, factor);
}

// The share of a fragment that a level and the coarser ones take.
SIMD_INLINE F8 taken_over(F8 widest, int level) {
    float from = 1 / TAKES_OVER[0], span = 1 / TAKES_OVER[1] - from;
    return f8_clamp(f8_line(widest, (float)level_metres(-level) * (1 / span), -from / span), 0, 1);
}

static int coarsest_level(float widest, int most) {
    int level;
    frexpf(widest * TAKES_OVER[0], &level);
    return level - 1 < FINEST_LEVEL ? FINEST_LEVEL : level - 1 < most ? level - 1 : most;
}

// Each ray is as long as the nodes that its fragment blends take "near" to be.
static void trace_near(const Scene *scene, const HitBatch *run_hits, const F8 *widest, int finest,
                       int coarsest, F8 *open) {
    F8 reach[RUN_LENGTH];
    for (int n = 0; n < run_hits->count; n++) {
        reach[n] = f8_all((float)(NEAR_CELLS * level_metres(finest)));
        for (int level = finest; level < coarsest; level++)
            reach[n] = f8_mad(taken_over(widest[n], level + 1),
                              f8_all((float)(NEAR_CELLS * level_metres(level))), reach[n]);
    }
    KERNEL(traced_occlusion)(scene, run_hits, reach, open);
}

void KERNEL(soft_irradiance)(const Scene *scene, const HitBatch *run_hits, Irradiance *light) {
    const Surface *surface = &scene->surfaces[run_hits->piece];
    const F8 zero = f8_all(0), one = f8_all(1);
    Level level;
    level.frame = scene->soft_light;
    level.key.piece = run_hits->piece;
    level.nodes = run_hits->nodes;
    F8 open[RUN_LENGTH], widest[RUN_LENGTH], given[RUN_LENGTH], least = f8_all(FLT_MAX),
                                                                most = zero;
    bool traced = frame_light_is_traced(level.frame, run_hits->piece);
    const TracedPiece *scenery = traced ? &level.frame->traced->pieces[run_hits->piece] : NULL;
    V8 normals[RUN_LENGTH];
    for (int n = 0; n < run_hits->count; n++) {
        normals[n] = v8_turn(surface->from_world, run_hits->hits[n].normal);
        widest[n] =
            f8_clamp(widest_cell(scene, scenery, &run_hits->hits[n], normals[n]), 0, FLT_MAX / 2);
        least = f8_min(widest[n], least);
        most = f8_max(widest[n], most);
        given[n] = zero;
        light[n] = (Irradiance){{zero, zero, zero}, {zero, zero, zero}};
    }
    int top = scenery ? scenery->top_level : COARSEST_LEVEL;
    int last = coarsest_level(f8_least(least), top) - 1 - FINER_LEVELS;
    if (scene->traced)
        trace_near(scene, run_hits, widest, coarsest_level(f8_least(least), top) - 1,
                   coarsest_level(f8_most(most), top), open);
    level.occluded =
        scene->traced || KERNEL(near_occlusion)(&level.frame->occluders, run_hits, open);
    bool wanting = true;
    for (int index = coarsest_level(f8_most(most), top); wanting && index >= last; index--) {
        level_start(&level, index);
        wanting = false;
        for (int n = 0; n < run_hits->count; n++) {
            F8 due = index > FINEST_LEVEL ? taken_over(widest[n], index) : one,
               share = f8_sub(due, given[n]);
            I8 wanted = f8_greater(share, zero);
            if (mask_any(wanted)) {
                const Hits *hits = &run_hits->hits[n];
                NodeBlend sums = read_level(&level, v8_place(surface->to_solid, hits->position),
                                            normals[n], wanted);
                I8 seen = f8_greater(sums.weight, f8_all(1e-20F));
                F8 gain = f8_keep(seen, f8_inverse(sums.weight));
                V8 gradient = v8_scale(sums.gradient, gain);
                F8 facing = f8_clamp(f8_add(v8_dot(gradient, hits->normal), one), 0.1F, 2);
                V8 found = v8_scale(sums.light, facing);
                if (level.occluded)
                    found =
                        v8_lerp(scene->traced ? sums.occluders : v8_scale(sums.occluders, open[n]),
                                found, open[n]);
                // Near a contact, what is this level's own goes to the next. What came to it stays.
                F8 own = f8_sub(due, index < top ? taken_over(widest[n], index + 1) : zero);
                F8 passed = f8_mul(own, f8_clamp(f8_mul(sums.detail, gain), 0, 1));
                F8 taken = f8_sub(share, passed),
                   leaning = f8_div(taken, f8_max(facing, f8_all(0.5F)));
                light[n].light = v8_mad(found, f8_mul(gain, taken), light[n].light);
                light[n].lean = v8_mad(
                    gradient, level.occluded ? f8_mul(leaning, open[n]) : leaning, light[n].lean);
                given[n] = f8_select(seen, f8_sub(due, passed), given[n]);
            }
            wanting = wanting || mask_any(f8_greater(one, given[n]));
        }
    }
}
