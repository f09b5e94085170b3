// Sorts a tile's fragments into a queue for each piece, so that every run that is lit has one
// material and lies close together in the shadow maps. Only for msaa_kernel.c.
#pragma once

#include "core/simd/simd.h"
#include "render/scene/run.h"
#include "render/shade/shade.h"

enum { QUEUE_COUNT = 32 }; // pieces take turns at a queue when they share one
enum { PLACES = RUN_FRAGMENTS / LANES, NEXT_STRIP = TILE_SIDE * LANES };

_Static_assert(RUN_MULTIPLE == 2 * LANES, "one place pads a run");

// Eight fragments, side by side: of a pixel each, or of 2 × 2 pixels each if they are coarse.
typedef struct {
    F8 x, y, inverse_depth, weight;
    I8 id;
    int pixel; // the first: strip_row() × 8
    bool coarse;
} Fragments;

// A place is eight fragments. A whole row takes one to itself, and stray fragments are collected in
// the open place.
typedef struct {
    FragmentRun run;
    float weight[RUN_FRAGMENTS];
    uint16_t pixel[RUN_FRAGMENTS]; // strip_row() × 8 + lane; for a whole row, only the first
    bool whole[PLACES];
    int count; // fragments, and a multiple of eight
    int open;  // the next free fragment in the open place; a multiple of eight for none
} Queue;

typedef struct {
    Queue queues[QUEUE_COUNT];
    const Scene *scene;
    TileLight *light;
    float whole_weight;                      // of a pixel
    uint8_t compressed[TILE_PIXELS / LANES]; // by strip_row(), a bit for each pixel that
                                             // compress_bright() reached
} Queues;

// The plain mean of a bright sample and a dark one would be shown as bright, which leaves the edge
// jagged. So the fragments that share a pixel are averaged as the tone curve will show them, and
// expand_bright() undoes the curve (Karis 2013). This is for the `count` fragments from `first`.
SIMD_INLINE void compress_bright(Queues *queues, Queue *queue, const RunLight *light, int first,
                                 int count) {
    F8 weight = f8_load(queue->weight + first), knee = f8_all(TONE_KNEE);
    F8 peak = f8_max(f8_load(light->channels[0] + first), f8_load(light->channels[1] + first));
    peak = f8_scale(f8_max(peak, f8_load(light->channels[2] + first)), queues->scene->gain);
    I8 bright = i8_and(f8_greater(peak, knee), f8_greater(f8_all(queues->whole_weight), weight));
    unsigned lanes = mask_bits(bright) & ((1U << count) - 1);
    if (!lanes)
        return;
    F8 over = f8_sub(peak, knee);
    F8 shown = f8_add(knee, f8_div(over, f8_line(over, 1 / TONE_HEADROOM, 1)));
    f8_store(queue->weight + first, f8_select(bright, f8_mul(weight, f8_div(shown, peak)), weight));
    for (; lanes; lanes &= lanes - 1) {
        int lane = lanes_first(lanes);
        int pixel =
            queue->whole[first / LANES] ? queue->pixel[first] + lane : queue->pixel[first + lane];
        queues->compressed[pixel / LANES] |= (uint8_t)(1U << pixel % LANES);
    }
}

// Comes once every queue has been flushed.
static void expand_bright(const Queues *queues) {
    static const int32_t BITS[LANES] = {1, 2, 4, 8, 16, 32, 64, 128};
    const float least_room = 1e-4F; // under the curve's asymptote, which rounding could pass
    F8 knee = f8_all(TONE_KNEE);
    for (int row = 0; row < TILE_PIXELS / LANES; row++) {
        if (!queues->compressed[row])
            continue;
        float(*light)[LANES] = queues->light->rows[row];
        F8 shown = f8_max(f8_max(f8_load(light[0]), f8_load(light[1])), f8_load(light[2]));
        shown = f8_max(f8_scale(shown, queues->scene->gain / queues->whole_weight), knee);
        F8 over = f8_sub(shown, knee),
           room = f8_max(f8_line(over, -1 / TONE_HEADROOM, 1), f8_all(least_room));
        I8 reached = i8_greater(i8_and(i8_all(queues->compressed[row]), i8_load(BITS)), i8_all(0));
        F8 scale = f8_select(reached, f8_div(f8_add(knee, f8_div(over, room)), shown), f8_all(1));
        for (int channel = 0; channel < 3; channel++)
            f8_store(light[channel], f8_mul(f8_load(light[channel]), scale));
    }
}

SIMD_INLINE void add_row(TileLight *tile, const Queue *queue, const RunLight *light, int first) {
    float(*rows)[3][LANES] = &tile->rows[queue->pixel[first] / LANES];
    F8 weight = f8_load(queue->weight + first);
    I8 left = i8_shift_right(i8_ramp(), 1), right = i8_add(left, i8_all(LANES / 2));
#pragma GCC unroll 3
    for (int channel = 0; channel < 3; channel++) {
        F8 added = f8_mul(f8_load(light->channels[channel] + first), weight);
        if (!queue->run.coarse) {
            f8_store(rows[0][channel], f8_add(added, f8_load(rows[0][channel])));
            continue;
        }
#pragma GCC unroll 4
        for (int k = 0; k < 4; k++) {
            float *row = rows[k / 2 * TILE_SIDE + k % 2][channel];
            f8_store(row, f8_add(f8_pick(added, k / 2 ? right : left), f8_load(row)));
        }
    }
}

SIMD_INLINE void add_strays(TileLight *tile, const Queue *queue, const RunLight *light, int first,
                            int end) {
    for (int k = first; k < end; k++) {
        float(*rows)[3][LANES] = &tile->rows[queue->pixel[k] / LANES];
        unsigned lane = queue->pixel[k] % LANES;
#pragma GCC unroll 3
        for (int channel = 0; channel < 3; channel++) {
            float added = light->channels[channel][k] * queue->weight[k];
            rows[0][channel][lane] += added;
            if (queue->run.coarse) {
                rows[0][channel][lane + 1] += added;
                rows[1][channel][lane] += added;
                rows[1][channel][lane + 1] += added;
            }
        }
    }
}

// Fills what is left of the place at `first` with copies of the fragment before `from`.
SIMD_INLINE void pad_place(FragmentRun *run, int first, int from) {
    I8 spare = i8_greater(i8_ramp(), i8_all(from - first - 1));
    f8_store(run->x + first, f8_select(spare, f8_all(run->x[from - 1]), f8_load(run->x + first)));
    f8_store(run->y + first, f8_select(spare, f8_all(run->y[from - 1]), f8_load(run->y + first)));
    f8_store(run->inverse_depth + first, f8_select(spare, f8_all(run->inverse_depth[from - 1]),
                                                   f8_load(run->inverse_depth + first)));
    i8_store(run->id + first,
             i8_select(spare, i8_all(run->id[from - 1]), i8_load(run->id + first)));
}

static void queue_flush(Queues *queues, Queue *queue) {
    int open_place = queue->open % LANES ? queue->open - queue->open % LANES : -1;
    if (open_place >= 0)
        pad_place(&queue->run, open_place, queue->open);
    if (queue->count % RUN_MULTIPLE)
        pad_place(&queue->run, queue->count, queue->count);
    RunLight light;
    light.nodes = &queues->light->nodes;
    LightRun *light_run = queues->scene->wide ? KERNEL_WIDE(light_run) : KERNEL(light_run);
    light_run(queues->scene, &queue->run, queue->count, &light);
    for (int first = 0; first < queue->count; first += LANES) {
        int end = first == open_place ? queue->open : first + LANES;
        if (!queue->run.coarse) // the lens will blur those, in linear light
            compress_bright(queues, queue, &light, first, end - first);
        if (queue->whole[first / LANES])
            add_row(queues->light, queue, &light, first);
        else
            add_strays(queues->light, queue, &light, first, end);
    }
    queue->count = queue->open = 0;
}

SIMD_INLINE Queue *queue_for(Queues *queues, int owner, bool coarse) {
    Queue *queue = &queues->queues[(unsigned)(owner + coarse * QUEUE_COUNT / 2) % QUEUE_COUNT];
    if (queue->run.owner != owner || queue->run.coarse != coarse) {
        if (queue->count)
            queue_flush(queues, queue);
        queue->run.owner = owner;
        queue->run.coarse = coarse;
    }
    return queue;
}

// Returns its first fragment.
SIMD_INLINE int take_place(Queues *queues, Queue *queue, bool whole) {
    if (queue->count == RUN_FRAGMENTS)
        queue_flush(queues, queue);
    queue->whole[queue->count / LANES] = whole;
    queue->count += LANES;
    return queue->count - LANES;
}

// All eight are of the piece `owner`.
SIMD_INLINE void enqueue_row(Queues *queues, int owner, const Fragments *row) {
    Queue *queue = queue_for(queues, owner, row->coarse);
    int first = take_place(queues, queue, true);
    f8_store(queue->run.x + first, row->x);
    f8_store(queue->run.y + first, row->y);
    f8_store(queue->run.inverse_depth + first, row->inverse_depth);
    i8_store(queue->run.id + first, row->id);
    f8_store(queue->weight + first, row->weight);
    queue->pixel[first] = (uint16_t)row->pixel;
}

// Queues the lanes of `row` that are among `bits`.
SIMD_INLINE void enqueue_strays(Queues *queues, const Fragments *row, unsigned bits) {
    float x[LANES], y[LANES], inverse_depth[LANES], weight[LANES];
    int32_t id[LANES], owner[LANES];
    f8_store(x, row->x);
    f8_store(y, row->y);
    f8_store(inverse_depth, row->inverse_depth);
    f8_store(weight, row->weight);
    i8_store(id, row->id);
    I8 owners = i8_shift_right(row->id, queues->scene->triangle_bits);
    i8_store(owner, owners);
    int pixel = row->pixel;
    bool coarse = row->coarse;
    while (bits) {
        int next = owner[lanes_first(bits)];
        Queue *queue = queue_for(queues, next, coarse);
        unsigned alike = bits & mask_bits(i8_equal(owners, i8_all(next)));
        for (bits &= ~alike; alike; alike &= alike - 1) {
            int lane = lanes_first(alike);
            int k = queue->open % LANES ? queue->open : take_place(queues, queue, false);
            queue->open = k + 1;
            queue->run.x[k] = x[lane];
            queue->run.y[k] = y[lane];
            queue->run.inverse_depth[k] = inverse_depth[lane];
            queue->run.id[k] = id[lane];
            queue->weight[k] = weight[lane];
            queue->pixel[k] =
                (uint16_t)(pixel + (coarse ? lane / 4 * NEXT_STRIP + lane % 4 * 2 : lane));
        }
    }
}
