// Finds a tile's fragments and sorts them into a queue for each piece, so that every run that is
// lit has one material and lies close together in the shadow maps.
#include "math/lanes.h"
#include "shade/run.h"
#include "shade/shade.h"

#include <stddef.h>

#define EACH_SAMPLE _Pragma("GCC unroll 4") for (int s = 0; s < samples; s++)

enum { QUEUE_COUNT = 32 }; // pieces take turns at a queue when they share one
enum { PLACES = RUN_FRAGMENTS / LANES };

_Static_assert(RUN_MULTIPLE == 2 * LANES, "one place pads a run");

// What is seen at eight pixels in a row.
typedef struct {
    _Alignas(32) float x[LANES];
    float y[LANES], nearness[LANES], weight[LANES];
    int32_t id[LANES];
} Row;

// A place is eight fragments. A whole row takes one to itself, and stray fragments are collected in
// the open place.
typedef struct {
    Run run;
    float weight[RUN_FRAGMENTS];
    uint16_t pixel[RUN_FRAGMENTS]; // strip_row() × 8 + lane; for a whole row, only the first
    bool whole[PLACES];
    int owner, count; // the latter in fragments, and a multiple of eight
    int open;         // the next free fragment in the open place; a multiple of eight for none
} Queue;

typedef struct {
    Queue queues[QUEUE_COUNT];
    const Scene *scene;
    TileLight *light;
    float sample_x[MOST_SAMPLES], sample_y[MOST_SAMPLES]; // from a pixel's corner
    float middle_x, middle_y;                             // of them all
    float sample_weight;
} Shader;

LANES_INLINE void add_row(TileLight *tile, const Queue *queue, const RunLight *light, int first) {
    float(*row)[LANES] = tile->rows[queue->pixel[first] / LANES];
    F8 weight = f8_load(queue->weight + first);
#pragma GCC unroll 3
    for (int channel = 0; channel < 3; channel++)
        f8_store(row[channel],
                 f8_mad(f8_load(light->channels[channel] + first), weight, f8_load(row[channel])));
}

LANES_INLINE void add_strays(TileLight *tile, const Queue *queue, const RunLight *light, int first,
                             int end) {
    for (int k = first; k < end; k++) {
        unsigned row = queue->pixel[k] / LANES, lane = queue->pixel[k] % LANES;
#pragma GCC unroll 3
        for (int channel = 0; channel < 3; channel++)
            tile->rows[row][channel][lane] += light->channels[channel][k] * queue->weight[k];
    }
}

// Fills what is left of the place at `first` with copies of the fragment before `from`.
LANES_INLINE void pad_place(Run *run, int first, int from) {
    I8 spare = i8_greater(i8_ramp(), i8_all(from - first - 1));
    f8_store(run->x + first, f8_select(spare, f8_all(run->x[from - 1]), f8_load(run->x + first)));
    f8_store(run->y + first, f8_select(spare, f8_all(run->y[from - 1]), f8_load(run->y + first)));
    f8_store(run->nearness + first,
             f8_select(spare, f8_all(run->nearness[from - 1]), f8_load(run->nearness + first)));
    i8_store(run->id + first,
             i8_select(spare, i8_all(run->id[from - 1]), i8_load(run->id + first)));
}

static void flush(Shader *shader, Queue *queue) {
    int open_place = queue->open % LANES ? queue->open - queue->open % LANES : -1;
    if (open_place >= 0)
        pad_place(&queue->run, open_place, queue->open);
    if (queue->count % RUN_MULTIPLE)
        pad_place(&queue->run, queue->count, queue->count);
    RunLight light;
    LightRun *light_run = shader->scene->wide ? KERNEL_WIDE(light_run) : KERNEL(light_run);
    light_run(shader->scene, queue->owner, &queue->run, queue->count, &light);
    for (int first = 0; first < queue->count; first += LANES)
        if (queue->whole[first / LANES])
            add_row(shader->light, queue, &light, first);
        else
            add_strays(shader->light, queue, &light, first,
                       first == open_place ? queue->open : first + LANES);
    queue->count = queue->open = 0;
}

LANES_INLINE Queue *queue_for(Shader *shader, int owner) {
    Queue *queue = &shader->queues[(unsigned)owner % QUEUE_COUNT];
    if (queue->owner != owner && queue->count)
        flush(shader, queue);
    queue->owner = owner;
    return queue;
}

// Returns its first fragment.
LANES_INLINE int take_place(Shader *shader, Queue *queue, bool whole) {
    if (queue->count == RUN_FRAGMENTS)
        flush(shader, queue);
    queue->whole[queue->count / LANES] = whole;
    queue->count += LANES;
    return queue->count - LANES;
}

LANES_INLINE void enqueue_row(Shader *shader, int owner, int pixel, F8 x, F8 y, F8 nearness,
                              F8 weight, I8 id) {
    Queue *queue = queue_for(shader, owner);
    int first = take_place(shader, queue, true);
    f8_store(queue->run.x + first, x);
    f8_store(queue->run.y + first, y);
    f8_store(queue->run.nearness + first, nearness);
    i8_store(queue->run.id + first, id);
    f8_store(queue->weight + first, weight);
    queue->pixel[first] = (uint16_t)pixel;
}

// Queues the lanes of `row` that are among `bits`. Its first lane is at `pixel` in the tile.
static void enqueue_strays(Shader *shader, const Row *row, unsigned bits, int pixel) {
    int triangle_bits = shader->scene->triangle_bits;
    for (; bits; bits &= bits - 1) {
        int lane = lanes_first(bits);
        Queue *queue = queue_for(shader, (int)((uint32_t)row->id[lane] >> triangle_bits));
        int k = queue->open % LANES ? queue->open : take_place(shader, queue, false);
        queue->open = k + 1;
        queue->run.x[k] = row->x[lane];
        queue->run.y[k] = row->y[lane];
        queue->run.nearness[k] = row->nearness[lane];
        queue->run.id[k] = row->id[lane];
        queue->weight[k] = row->weight[lane];
        queue->pixel[k] = (uint16_t)(pixel + lane);
    }
}

// Shades the eight pixels from `pixel`, whose top left corners are (x, y). Each round takes the
// triangle at every pixel's first sample not yet shaded, with all the samples that it covers there.
LANES_INLINE void shade_row(Shader *shader, const Visibility *tile, int pixel, F8 x, F8 y,
                            int samples) {
    const Sighting *seen = &tile->sightings[pixel / LANES * samples];
    I8 ids[MOST_SAMPLES], waiting[MOST_SAMPLES];
    EACH_SAMPLE {
        ids[s] = i8_load(seen[s].ids);
        waiting[s] = i8_all(-1);
    }
    int bits = shader->scene->triangle_bits, owner = (int)((uint32_t)seen->ids[0] >> bits);
    I8 id = ids[0], alike = i8_equal(i8_shift_right(id, bits), i8_all(owner));
    EACH_SAMPLE alike = i8_and(alike, i8_equal(ids[s], id));
    if (mask_bits(alike) == ALL_LANES) { // one piece, and one triangle in each pixel: most rows
        F8 nearness = f8_all(0);
        EACH_SAMPLE nearness = f8_add(nearness, f8_load(seen[s].nearness));
        enqueue_row(shader, owner, pixel, f8_add(x, f8_all(shader->middle_x)),
                    f8_add(y, f8_all(shader->middle_y)), f8_scale(nearness, 1 / (float)samples),
                    f8_all((float)samples * shader->sample_weight), id);
        return;
    }
    for (unsigned lanes = ALL_LANES; lanes;) {
        F8 count = f8_all(0), sum_x = count, sum_y = count, nearness = count;
        I8 next = id, more = i8_all(0);
        EACH_SAMPLE {
            I8 covered = i8_and(waiting[s], i8_equal(ids[s], id));
            count = f8_add(count, f8_keep(covered, f8_all(1)));
            sum_x = f8_add(sum_x, f8_keep(covered, f8_all(shader->sample_x[s])));
            sum_y = f8_add(sum_y, f8_keep(covered, f8_all(shader->sample_y[s])));
            nearness = f8_add(nearness, f8_keep(covered, f8_load(seen[s].nearness)));
            waiting[s] = i8_without(waiting[s], covered);
            next = i8_select(i8_without(waiting[s], more), ids[s], next);
            more = i8_or(more, waiting[s]);
        }
        F8 share = f8_inverse(f8_max(count, f8_all(1)));
        F8 at_x = f8_mad(sum_x, share, x), at_y = f8_mad(sum_y, share, y);
        F8 weight = f8_scale(count, shader->sample_weight);
        nearness = f8_mul(nearness, share);
        if ((lanes & mask_bits(i8_equal(i8_shift_right(id, bits), i8_all(owner)))) == ALL_LANES) {
            enqueue_row(shader, owner, pixel, at_x, at_y, nearness, weight, id);
        } else {
            Row row;
            f8_store(row.x, at_x);
            f8_store(row.y, at_y);
            f8_store(row.nearness, nearness);
            f8_store(row.weight, weight);
            i8_store(row.id, id);
            enqueue_strays(shader, &row, lanes, pixel);
        }
        id = next;
        lanes = mask_bits(more);
    }
}

// Down two strips and up the next two, so that a run is a compact patch and not a long line.
LANES_INLINE void shade_area(Shader *shader, const Visibility *tile, Rect area, int samples) {
    int width = area.right - area.left, height = area.bottom - area.top;
    for (int band = 0; band < width; band += 2 * LANES)
        for (int step = 0; step < height; step++) {
            int j = band / (2 * LANES) % 2 ? height - 1 - step : step;
            for (int i = band; i < band + 2 * LANES && i < width; i += LANES)
                shade_row(shader, tile, strip_row(i, j) * LANES,
                          f8_from_i8(i8_add(i8_ramp(), i8_all(area.left + i))),
                          f8_all((float)(area.top + j)), samples);
        }
}

void KERNEL(shade_tile)(const Scene *scene, const Visibility *tile, const SamplePattern *pattern,
                        Rect area, float weight, TileLight *light) {
    Shader shader; // its queues are large, and are written before they are read
    shader.scene = scene;
    shader.light = light;
    shader.sample_weight = weight / (float)pattern->count;
    for (Queue *queue = shader.queues; queue < shader.queues + QUEUE_COUNT; queue++)
        queue->owner = queue->count = queue->open = 0;
    shader.middle_x = shader.middle_y = 0;
    for (int s = 0; s < pattern->count; s++) {
        shader.sample_x[s] = (float)pattern->x[s] / SUBPIXELS;
        shader.sample_y[s] = (float)pattern->y[s] / SUBPIXELS;
        shader.middle_x += shader.sample_x[s] / (float)pattern->count;
        shader.middle_y += shader.sample_y[s] / (float)pattern->count;
    }
    if (pattern->count == 1)
        shade_area(&shader, tile, area, 1);
    else
        shade_area(&shader, tile, area, MOST_SAMPLES);
    for (Queue *queue = shader.queues; queue < shader.queues + QUEUE_COUNT; queue++)
        if (queue->count)
            flush(&shader, queue);
}
