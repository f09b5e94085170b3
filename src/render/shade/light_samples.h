// Decoupled shading (Ragan-Kelley et al. 2011): soft light and shadows are found at about one
// fragment in ten, and interpolated wherever those agree. Only a *_kernel.c may include this.
#pragma once

#include "render/scene/fragment.h"

enum { MOST_LIGHT_SAMPLES = RUN_FRAGMENTS / 2, SAMPLE_NEIGHBOURS = 4 };

// The way from some samples to one neighbour each, in pixels, and its least-squares weight in their
// gradients. All are 0 for a sample that has no such neighbour.
typedef struct {
    F8 x, y, weight_x, weight_y;
} SampleLink;

// The fragments of a run that face one way are a sheet. It has a sample in each of the squares of
// 4 × 4 fragments that it touches. Arrays by sample are padded as a run is.
typedef struct {
    _Alignas(64) int32_t of_fragment[RUN_FRAGMENTS];
    int32_t fragments[MOST_LIGHT_SAMPLES];                     // that each is
    int32_t neighbours[SAMPLE_NEIGHBOURS][MOST_LIGHT_SAMPLES]; // in its sheet; itself for none
    int32_t sheet_bits[MOST_LIGHT_SAMPLES];                    // its sheet, as one bit
    float x[MOST_LIGHT_SAMPLES], y[MOST_LIGHT_SAMPLES];
    SampleLink links[MOST_LIGHT_SAMPLES / LANES][SAMPLE_NEIGHBOURS];
    F8 ambient[MOST_LIGHT_SAMPLES / LANES]; // the luminance of their soft light
    const FragmentRun *run;
    HitBatch batch;
    int fragment_count;
    int count; // 0 where they would save nothing, and every fragment is lit for itself
} LightSamples;

// light_samples_kernel.c

// `count` is of fragments.
void KERNEL(light_samples_choose)(const Scene *scene, const FragmentRun *run, int count,
                                  const HitBatch *run_hits, LightSamples *samples);
// A batch of some of a run's fragments. It pads `fragments` to a multiple of RUN_MULTIPLE.
void KERNEL(hits_gather)(const HitBatch *run_hits, int32_t *fragments, int count, HitBatch *batch);

// interpolation_kernel.c

// As soft_irradiance(). It comes first, and fills in the samples' `ambient`.
void KERNEL(sampled_irradiance)(const Scene *scene, LightSamples *samples, const HitBatch *run_hits,
                                Irradiance *light);
// As shadow_apply().
void KERNEL(sampled_shadow)(const Scene *scene, const LightSamples *samples,
                            const LightSource *source, const HitBatch *run_hits, F8 *strength);
