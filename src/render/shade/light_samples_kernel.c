// Chooses a run's light samples, and links each to its neighbours.
#include "render/shade/light_samples.h"

#include <string.h>

enum {
    SQUARE_BITS = 2,
    SQUARE = 1 << SQUARE_BITS, // fragments
                               // A tile's squares are numbered with a border round them. A key is a
                               // sheet and a square.
    ROW_STEP = TILE_SIDE / SQUARE + 2,
    SHEET_STEP = ROW_STEP * ROW_STEP,
    MOST_SHEETS = 32,
    FEWEST_FRAGMENTS = 24,
    NO_SAMPLE = UINT8_MAX,
};

// Each component of a normal is rounded to this many steps a unit, which are about 20° apart.
static const float NORMAL_STEPS = 2.9F;
// Square pixels. It holds a gradient to 0 across a line of samples.
static const float RIDGE = 0.25F;

typedef struct {
    uint8_t samples[MOST_SHEETS * SHEET_STEP]; // by key
    int32_t keys[MOST_LIGHT_SAMPLES];          // by sample
    int count, sheet_count;
} SampleTable;

// Of a fragment in its tile, counted in fragments.
SIMD_INLINE I8 place_in_tile(const FragmentRun *run, const float *pixels) {
    return i8_shift_right(i8_and(i8_floor(f8_load(pixels)), i8_all(TILE_SIDE - 1)), run->coarse);
}

// A piece that is not convex may show two surfaces that face alike, one before the other.
SIMD_INLINE I8 facing_of(const Hits *hits, bool convex) {
    if (!convex)
        return hits->triangle;
    I8 x = i8_floor(f8_line(hits->normal.x, NORMAL_STEPS, 4.5F));
    I8 y = i8_floor(f8_line(hits->normal.y, NORMAL_STEPS, 4.5F));
    I8 z = i8_floor(f8_line(hits->normal.z, NORMAL_STEPS, 4.5F));
    return i8_or(x, i8_or(i8_shift_left(y, 3), i8_shift_left(z, 6)));
}

// False if there are too many sheets.
static bool find_keys(const FragmentRun *run, const HitBatch *run_hits, bool convex,
                      SampleTable *table, int32_t *keys) {
    _Alignas(64) int32_t facings[RUN_FRAGMENTS];
    int end = run_hits->count * LANES;
    for (int first = 0; first < end; first += LANES) {
        I8 column = i8_shift_right(place_in_tile(run, run->x + first), SQUARE_BITS);
        I8 row = i8_shift_right(place_in_tile(run, run->y + first), SQUARE_BITS);
        i8_store(keys + first,
                 i8_add(i8_mul(row, i8_all(ROW_STEP)), i8_add(column, i8_all(ROW_STEP + 1))));
        i8_store(facings + first, facing_of(&run_hits->hits[first / LANES], convex));
    }
    // Sheet by sheet, each starting at the first fragment that is in none yet.
    table->sheet_count = 0;
    for (int first = 0; first < end; first += LANES)
        for (unsigned left; (left = ALL_LANES & ~mask_bits(i8_load(facings + first)));) {
            if (table->sheet_count == MOST_SHEETS)
                return false;
            I8 facing = i8_all(facings[first + lanes_first(left)]);
            int start = table->sheet_count++ * SHEET_STEP;
            memset(&table->samples[start], NO_SAMPLE, SHEET_STEP);
            for (int at = first; at < end; at += LANES) {
                I8 own = i8_load(facings + at), alike = i8_equal(own, facing);
                i8_store(keys + at, i8_add(i8_load(keys + at), i8_and(alike, i8_all(start))));
                i8_store(facings + at, i8_or(own, alike));
            }
        }
    return true;
}

// Numbers the samples, without a branch for each fragment. False if there would be more than
// `most` samples.
static bool number_samples(const int32_t *keys, int vectors, int most, SampleTable *table) {
    int end = vectors * LANES;
    uint8_t leaders[RUN_FRAGMENTS + 1] = {0}; // by sample, its first fragment
#pragma GCC unroll 8
    for (int i = end - 1; i >= 0; i--)
        table->samples[keys[i]] = (uint8_t)i;
    int count = 0;
#pragma GCC unroll 8
    for (int i = 0; i < end; i++) {
        leaders[count] = (uint8_t)i;
        count += table->samples[keys[i]] == i;
    }
    if (count > most)
        return false;
    table->count = count;
    for (int sample = 0; sample < count; sample++)
        table->samples[table->keys[sample] = keys[leaders[sample]]] = (uint8_t)sample;
    return true;
}

// Finds each sample's neighbours, and where in its tile it should be. Any four squares in a line
// are sampled in different rows and columns (N-rooks), so a thin shadow cannot run between them.
// Those at the corners of a sheet are sampled at those corners, so no straight edge can cut one
// off.
static void find_targets(LightSamples *samples, const SampleTable *table, float (*targets)[4]) {
    static const int STEPS[SAMPLE_NEIGHBOURS] = {-1, 1, -ROW_STEP, ROW_STEP};
    static const unsigned ROOKS[SQUARE] = {1, 3, 0, 2};
    for (int sample = 0; sample < table->count; sample++) {
        unsigned key = (unsigned)table->keys[sample];
        unsigned has[SAMPLE_NEIGHBOURS];
#pragma GCC unroll 4
        for (int k = 0; k < SAMPLE_NEIGHBOURS; k++) {
            int other = table->samples[key + STEPS[k]];
            has[k] = other != NO_SAMPLE;
            samples->neighbours[k][sample] = has[k] ? other : sample;
        }
        unsigned column = key % ROW_STEP - 1, row = key % SHEET_STEP / ROW_STEP - 1;
        unsigned corner = (has[0] ^ has[1]) & (has[2] ^ has[3]) ? ~0U : 0;
        targets[sample][0] = (float)(SQUARE * column + ((corner & has[0] * (SQUARE - 1)) |
                                                        (~corner & ROOKS[row % SQUARE])));
        targets[sample][1] = (float)(SQUARE * row + ((corner & has[2] * (SQUARE - 1)) |
                                                     (~corner & ROOKS[column % SQUARE])));
        targets[sample][2] = targets[sample][3] = 0;
        samples->sheet_bits[sample] = (int32_t)(1U << key / SHEET_STEP);
    }
}

// Each sample is its first fragment among those nearest to its target.
static void choose_fragments(LightSamples *samples, int vectors, const float *targets) {
    const FragmentRun *run = samples->run;
    _Alignas(64) int32_t ranks[RUN_FRAGMENTS];
    for (int first = 0; first < vectors * LANES; first += LANES) {
        F8 target[4];
        f8_gather_quads(targets, i8_shift_left(i8_load(samples->of_fragment + first), 2), target);
        F8 x = f8_sub(f8_from_i8(place_in_tile(run, run->x + first)), target[0]);
        F8 y = f8_sub(f8_from_i8(place_in_tile(run, run->y + first)), target[1]);
        I8 distance = i8_floor(f8_scale(f8_mad(x, x, f8_square(y)), RUN_FRAGMENTS));
        i8_store(ranks + first, i8_add(distance, i8_add(i8_ramp(), i8_all(first))));
    }
    int32_t *best = samples->fragments;
    for (int sample = 0; sample < samples->count; sample++)
        best[sample] = INT32_MAX;
#pragma GCC unroll 8
    for (int i = 0; i < vectors * LANES; i++) {
        int32_t *own = &best[samples->of_fragment[i]];
        *own = ranks[i] < *own ? ranks[i] : *own;
    }
    for (int sample = 0; sample < samples->count; sample++)
        best[sample] &= RUN_FRAGMENTS - 1;
}

static void link_samples(LightSamples *samples) {
    float places[MOST_LIGHT_SAMPLES][4];
    for (int sample = 0; sample < samples->batch.count * LANES; sample++) {
        places[sample][0] = samples->x[sample] = samples->run->x[samples->fragments[sample]];
        places[sample][1] = samples->y[sample] = samples->run->y[samples->fragments[sample]];
        places[sample][2] = places[sample][3] = 0;
    }
    for (int sample = samples->count; sample < samples->batch.count * LANES; sample++) {
        for (int k = 0; k < SAMPLE_NEIGHBOURS; k++)
            samples->neighbours[k][sample] = samples->neighbours[k][0];
        samples->sheet_bits[sample] = samples->sheet_bits[0];
    }
    for (int first = 0; first < samples->batch.count * LANES; first += LANES) {
        SampleLink *links = samples->links[first / LANES];
        F8 xx = f8_all(RIDGE), xy = f8_all(0), yy = xx;
#pragma GCC unroll 4
        for (int k = 0; k < SAMPLE_NEIGHBOURS; k++) {
            F8 other[4];
            f8_gather_quads(places[0], i8_shift_left(i8_load(samples->neighbours[k] + first), 2),
                            other);
            F8 x = links[k].x = f8_sub(other[0], f8_load(samples->x + first));
            F8 y = links[k].y = f8_sub(other[1], f8_load(samples->y + first));
            xx = f8_mad(x, x, xx), xy = f8_mad(x, y, xy), yy = f8_mad(y, y, yy);
        }
        F8 gain = f8_inverse(f8_sub(f8_mul(xx, yy), f8_square(xy)));
#pragma GCC unroll 4
        for (int k = 0; k < SAMPLE_NEIGHBOURS; k++) {
            F8 x = f8_mul(links[k].x, gain), y = f8_mul(links[k].y, gain);
            links[k].weight_x = f8_sub(f8_mul(yy, x), f8_mul(xy, y));
            links[k].weight_y = f8_sub(f8_mul(xx, y), f8_mul(xy, x));
        }
    }
}

void KERNEL(hits_gather)(const HitBatch *run_hits, int32_t *fragments, int count, HitBatch *batch) {
    for (int i = count; i % RUN_MULTIPLE; i++)
        fragments[i] = fragments[0];
    batch->count = (count + LANES - 1) / LANES;
    batch->piece = run_hits->piece;
    batch->nodes = run_hits->nodes;
    batch->origins = NULL;
    for (unsigned i = 0; i < (unsigned)batch->count * LANES; i++)
        lane_copy(batch->hits, i, run_hits->hits, (unsigned)fragments[i], sizeof(Hits));
    hits_bound(batch);
}

void KERNEL(light_samples_choose)(const Scene *scene, const FragmentRun *run, int count,
                                  const HitBatch *run_hits, LightSamples *samples) {
    SampleTable table;
    samples->run = run;
    samples->fragment_count = count;
    samples->count = 0;
    _Alignas(64) int32_t keys[RUN_FRAGMENTS] = {0};
    if (scene->every_fragment || count < FEWEST_FRAGMENTS ||
        !find_keys(run, run_hits, scene->surfaces[run_hits->piece].convex, &table, keys) ||
        !number_samples(keys, run_hits->count, count / 2, &table))
        return;
    samples->count = table.count;
#pragma GCC unroll 8
    for (int i = 0; i < run_hits->count * LANES; i++)
        samples->of_fragment[i] = table.samples[keys[i]];
    float targets[MOST_LIGHT_SAMPLES][4];
    find_targets(samples, &table, targets);
    choose_fragments(samples, run_hits->count, targets[0]);
    KERNEL(hits_gather)(run_hits, samples->fragments, samples->count, &samples->batch);
    link_samples(samples);
}
