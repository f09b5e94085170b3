// Finds a tile's fragments and sorts them into a queue for each piece, so that every run that is
// lit has one material and lies close together in the shadow maps.
#include "shade/fragment.h"
#include "shade/shade.h"

#include <stddef.h>

#define EACH_SAMPLE _Pragma("GCC unroll 4") for (int s = 0; s < samples; s++)

enum { QUEUE_COUNT = 32 }; // pieces take turns at a queue when they share one

typedef struct {
    _Alignas(32) float x[LANES];
    float y[LANES], nearness[LANES], weight[LANES];
    int32_t id[LANES];
    int32_t pixel[LANES]; // strip_row() × 8 + lane
    bool in_a_row;        // the pixels are neighbours, and only the first is noted
} Eight;

// A row of eight takes a place to itself. Stray fragments are collected in the open place.
typedef struct {
    int owner, count;
    int open, open_count; // none is open while its count is 0
    Eight places[RUN_LENGTH];
} Queue;

typedef struct {
    Queue queues[QUEUE_COUNT];
    const Scene *scene;
    TileLight *light;
    float sample_x[MOST_SAMPLES], sample_y[MOST_SAMPLES]; // from a pixel's corner
    float sample_weight;
} Shader;

LANES_INLINE void copy_lane(Eight *to, int k, const Eight *from, int lane) {
    to->x[k] = from->x[lane];
    to->y[k] = from->y[lane];
    to->nearness[k] = from->nearness[lane];
    to->weight[k] = from->weight[lane];
    to->id[k] = from->id[lane];
}

LANES_INLINE void add_light(TileLight *tile, const Eight *eight, V8 light) {
    light = v8_scale(light, f8_load(eight->weight));
    if (eight->in_a_row) {
        float(*row)[LANES] = tile->rows[(unsigned)eight->pixel[0] / LANES];
        f8_store(row[0], f8_add(light.x, f8_load(row[0])));
        f8_store(row[1], f8_add(light.y, f8_load(row[1])));
        f8_store(row[2], f8_add(light.z, f8_load(row[2])));
        return;
    }
    float channels[3][LANES];
    f8_store(channels[0], light.x);
    f8_store(channels[1], light.y);
    f8_store(channels[2], light.z);
    for (int k = 0; k < LANES; k++) {
        unsigned row = (unsigned)eight->pixel[k] / LANES, lane = (unsigned)eight->pixel[k] % LANES;
        tile->rows[row][0][lane] += channels[0][k];
        tile->rows[row][1][lane] += channels[1][k];
        tile->rows[row][2][lane] += channels[2][k];
    }
}

static void flush(Shader *shader, Queue *queue) {
    for (int k = queue->open_count; k % LANES;
         k++) { // spare lanes repeat the first, with no weight
        Eight *open = &queue->places[queue->open];
        copy_lane(open, k, open, 0);
        open->pixel[k] = open->pixel[0];
        open->weight[k] = 0;
    }
    Fragments fragments[RUN_LENGTH];
    V8 light[RUN_LENGTH];
    for (int n = 0; n < queue->count; n++) {
        const Eight *eight = &queue->places[n];
        fragments[n] = (Fragments){f8_load(eight->x), f8_load(eight->y), f8_load(eight->nearness),
                                   i8_load(eight->id)};
    }
    KERNEL(light_fragments)(shader->scene, queue->owner, fragments, queue->count, light);
    for (int n = 0; n < queue->count; n++)
        add_light(shader->light, &queue->places[n], light[n]);
    queue->count = queue->open_count = 0;
}

LANES_INLINE Queue *queue_for(Shader *shader, int owner) {
    Queue *queue = &shader->queues[(unsigned)owner % QUEUE_COUNT];
    if (queue->owner != owner && queue->count)
        flush(shader, queue);
    queue->owner = owner;
    return queue;
}

LANES_INLINE int take_place(Shader *shader, Queue *queue, bool in_a_row) {
    if (queue->count == RUN_LENGTH)
        flush(shader, queue);
    queue->places[queue->count].in_a_row = in_a_row;
    return queue->count++;
}

// Queues the lanes of `row` that are among `bits`. Its first lane is at `pixel` in the tile.
static void enqueue_strays(Shader *shader, const Eight *row, unsigned bits, int pixel) {
    for (; bits; bits &= bits - 1) {
        int lane = lanes_first(bits);
        Queue *queue =
            queue_for(shader, (int)((uint32_t)row->id[lane] >> shader->scene->triangle_bits));
        if (!queue->open_count)
            queue->open = take_place(shader, queue, false);
        Eight *open = &queue->places[queue->open];
        copy_lane(open, queue->open_count, row, lane);
        open->pixel[queue->open_count] = pixel + lane;
        queue->open_count = (queue->open_count + 1) & (LANES - 1);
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
    I8 id = ids[0];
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
        Eight strays, *row = &strays;
        if ((lanes & mask_bits(i8_equal(i8_shift_right(id, bits), i8_all(owner)))) == ALL_LANES) {
            Queue *queue = queue_for(shader, owner);
            row = &queue->places[take_place(shader, queue, true)];
            row->pixel[0] = pixel;
        }
        F8 share = f8_inverse(f8_max(count, f8_all(1)));
        f8_store(row->x, f8_mad(sum_x, share, x));
        f8_store(row->y, f8_mad(sum_y, share, y));
        f8_store(row->nearness, f8_mul(nearness, share));
        f8_store(row->weight, f8_scale(count, shader->sample_weight));
        i8_store(row->id, id);
        if (row == &strays)
            enqueue_strays(shader, row, lanes, pixel);
        id = next;
        lanes = mask_bits(more);
    }
}

// Down one strip and up the next, so that a run is a compact patch and not a long line.
LANES_INLINE void shade_area(Shader *shader, const Visibility *tile, Rect area, int samples) {
    int height = area.bottom - area.top;
    for (int i = 0; i < area.right - area.left; i += LANES)
        for (int step = 0; step < height; step++) {
            int j = i / LANES % 2 ? height - 1 - step : step;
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
        queue->owner = queue->count = queue->open = queue->open_count = 0;
    for (int s = 0; s < MOST_SAMPLES; s++) {
        shader.sample_x[s] = (float)pattern->x[s] / SUBPIXELS;
        shader.sample_y[s] = (float)pattern->y[s] / SUBPIXELS;
    }
    if (pattern->count == 1)
        shade_area(&shader, tile, area, 1);
    else
        shade_area(&shader, tile, area, MOST_SAMPLES);
    for (Queue *queue = shader.queues; queue < shader.queues + QUEUE_COUNT; queue++)
        if (queue->count)
            flush(&shader, queue);
}
