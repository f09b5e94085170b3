// Finds a tile's fragments, and has them lit eight at a time, all eight from one piece. Eight in a
// row go straight through; the rest wait in their piece's queue until it is full.
#include "shade/fragment.h"
#include "shade/shade.h"

#include <stddef.h>

#define EACH_SAMPLE _Pragma("GCC unroll 4") for (int s = 0; s < samples; s++)

enum { QUEUE_COUNT = 128 }; // pieces take turns at a queue when they share one

typedef struct {
    _Alignas(32) float x[LANES];
    float y[LANES], nearness[LANES], weight[LANES];
    int32_t id[LANES], pixel[LANES];
} Queue;

typedef struct {
    Queue queues[QUEUE_COUNT];
    int owners[QUEUE_COUNT], counts[QUEUE_COUNT];
    const Scene *scene;
    TileLight *light;
    float sample_x[MOST_SAMPLES], sample_y[MOST_SAMPLES]; // from a pixel's corner
    float sample_weight;
} Shader;

static void flush(Shader *shader, int slot) {
    Queue *queue = &shader->queues[slot];
    int count = shader->counts[slot];
    for (int k = count; k < LANES; k++) { // spare lanes repeat the first, and are thrown away
        queue->x[k] = queue->x[0];
        queue->y[k] = queue->y[0];
        queue->nearness[k] = queue->nearness[0];
        queue->weight[k] = 0;
        queue->id[k] = queue->id[0];
    }
    Fragments fragments = {f8_load(queue->x), f8_load(queue->y), f8_load(queue->nearness),
                           i8_load(queue->id)};
    V8 light;
    KERNEL(light_fragments)(shader->scene, shader->owners[slot], &fragments, &light);
    light = v8_scale(light, f8_load(queue->weight));
    float channels[3][LANES];
    f8_store(channels[0], light.x);
    f8_store(channels[1], light.y);
    f8_store(channels[2], light.z);
    for (int k = 0; k < count; k++) {
        shader->light->channels[0][queue->pixel[k]] += channels[0][k];
        shader->light->channels[1][queue->pixel[k]] += channels[1][k];
        shader->light->channels[2][queue->pixel[k]] += channels[2][k];
    }
    shader->counts[slot] = 0;
}

// Queues the lanes among `bits`. The first lane is at `pixel` in the tile.
static void enqueue(Shader *shader, const Fragments *fragments, const F8 *weight, unsigned bits,
                    int pixel) {
    Queue row;
    f8_store(row.x, fragments->x);
    f8_store(row.y, fragments->y);
    f8_store(row.nearness, fragments->nearness);
    f8_store(row.weight, *weight);
    i8_store(row.id, fragments->id);
    for (; bits; bits &= bits - 1) {
        int lane = lanes_first(bits);
        int owner = (int)((uint32_t)row.id[lane] >> shader->scene->triangle_bits);
        int slot = owner % QUEUE_COUNT;
        if (shader->counts[slot] && shader->owners[slot] != owner)
            flush(shader, slot);
        Queue *queue = &shader->queues[slot];
        int k = shader->counts[slot]++;
        shader->owners[slot] = owner;
        queue->x[k] = row.x[lane];
        queue->y[k] = row.y[lane];
        queue->nearness[k] = row.nearness[lane];
        queue->weight[k] = row.weight[lane];
        queue->id[k] = row.id[lane];
        queue->pixel[k] = pixel + lane;
        if (k == LANES - 1)
            flush(shader, slot);
    }
}

LANES_INLINE void add_channel(float *channel, F8 light, F8 weight) {
    f8_store(channel, f8_mad(light, weight, f8_load(channel)));
}

LANES_INLINE void light_row(Shader *shader, int owner, const Fragments *fragments, F8 weight,
                            int pixel) {
    V8 light;
    KERNEL(light_fragments)(shader->scene, owner, fragments, &light);
    add_channel(shader->light->channels[0] + pixel, light.x, weight);
    add_channel(shader->light->channels[1] + pixel, light.y, weight);
    add_channel(shader->light->channels[2] + pixel, light.z, weight);
}

// Shades the eight pixels from `pixel`, whose top left corners are (x, y). Each round takes the
// triangle at every pixel's first sample not yet shaded, with all the samples that it covers there.
LANES_INLINE void shade_row(Shader *shader, const Visibility *tile, int pixel, F8 x, F8 y,
                            int samples) {
    I8 ids[MOST_SAMPLES], waiting[MOST_SAMPLES];
    EACH_SAMPLE {
        ids[s] = i8_load(tile->ids[s] + pixel);
        waiting[s] = i8_all(-1);
    }
    int bits = shader->scene->triangle_bits, owner = (int)((uint32_t)tile->ids[0][pixel] >> bits);
    I8 id = ids[0];
    for (unsigned lanes = ALL_LANES; lanes;) {
        F8 count = f8_all(0), sum_x = count, sum_y = count, nearness = count;
        I8 next = id, more = i8_all(0);
        EACH_SAMPLE {
            I8 covered = i8_and(waiting[s], i8_equal(ids[s], id));
            count = f8_add(count, f8_keep(covered, f8_all(1)));
            sum_x = f8_add(sum_x, f8_keep(covered, f8_all(shader->sample_x[s])));
            sum_y = f8_add(sum_y, f8_keep(covered, f8_all(shader->sample_y[s])));
            nearness = f8_add(nearness, f8_keep(covered, f8_load(tile->nearness[s] + pixel)));
            waiting[s] = i8_without(waiting[s], covered);
            next = i8_select(i8_without(waiting[s], more), ids[s], next);
            more = i8_or(more, waiting[s]);
        }
        F8 share = f8_inverse(f8_max(count, f8_all(1)));
        F8 weight = f8_scale(count, shader->sample_weight);
        Fragments fragments = {f8_mad(sum_x, share, x), f8_mad(sum_y, share, y),
                               f8_mul(nearness, share), id};
        if ((lanes & mask_bits(i8_equal(i8_shift_right(id, bits), i8_all(owner)))) == ALL_LANES)
            light_row(shader, owner, &fragments, weight, pixel);
        else
            enqueue(shader, &fragments, &weight, lanes, pixel);
        id = next;
        lanes = mask_bits(more);
    }
}

LANES_INLINE void shade_area(Shader *shader, const Visibility *tile, Rect area, int samples) {
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x += LANES)
            shade_row(shader, tile, (y - area.top) * TILE_SIDE + x - area.left,
                      f8_from_i8(i8_add(i8_ramp(), i8_all(x))), f8_all((float)y), samples);
}

void KERNEL(shade_tile)(const Scene *scene, const Visibility *tile, const SamplePattern *pattern,
                        Rect area, float weight, TileLight *light) {
    Shader shader; // its queues are large, and are written before they are read
    shader.scene = scene;
    shader.light = light;
    shader.sample_weight = weight / (float)pattern->count;
    for (int slot = 0; slot < QUEUE_COUNT; slot++)
        shader.counts[slot] = shader.owners[slot] = 0;
    for (int s = 0; s < MOST_SAMPLES; s++) {
        shader.sample_x[s] = (float)pattern->x[s] / SUBPIXELS;
        shader.sample_y[s] = (float)pattern->y[s] / SUBPIXELS;
    }
    if (pattern->count == 1)
        shade_area(&shader, tile, area, 1);
    else
        shade_area(&shader, tile, area, MOST_SAMPLES);
    for (int slot = 0; slot < QUEUE_COUNT; slot++)
        if (shader.counts[slot])
            flush(&shader, slot);
}
