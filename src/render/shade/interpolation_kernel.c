// A fragment takes its sample's value, plus a gradient that is fitted to the sample's neighbours.
// Where that does not predict the neighbours, the fragment is lit for itself.
#include "render/shade/light_samples.h"

#include <stddef.h>
#include <string.h>

// The shares of all a sample's light by which a neighbour may differ: from what is predicted, and
// from the sample itself. A shadow in focus has the stricter, or its edge would be seen to shimmer.
typedef struct {
    float error, step;
} Leeway;

static const Leeway USUAL = {0.06F, 0.35F}, STRICT = {0.03F, 0.2F};
// After exposure. This is added to that light, since an error in the dark cannot be seen.
static const float DARK = 0.03F;
// The tangent of half a source's angle, below which its shadows are found at every fragment.
static const float SHARP = 0.01F;
// In place of a sample's value, for fragments that may not use it. No gradient comes near it.
static const float UNUSABLE = -1e30F;

// Of some samples: a value at the pixel (x, y) is offset + x × across + y × down.
typedef struct {
    F8 offset, across, down;
    F8 error, step; // the most that a neighbour differs from that, and from the sample
} LinearFit;

SIMD_INLINE LinearFit fit_plane(const LightSamples *samples, int first, F8 own, const F8 *others) {
    const SampleLink *links = samples->links[first / LANES];
    F8 zero = f8_all(0), steps[SAMPLE_NEIGHBOURS];
    LinearFit fit = {own, zero, zero, zero, zero};
#pragma GCC unroll 4
    for (int k = 0; k < SAMPLE_NEIGHBOURS; k++) {
        steps[k] = f8_sub(others[k], own);
        fit.across = f8_mad(steps[k], links[k].weight_x, fit.across);
        fit.down = f8_mad(steps[k], links[k].weight_y, fit.down);
        fit.step = f8_max(f8_abs(steps[k]), fit.step);
    }
#pragma GCC unroll 4
    for (int k = 0; k < SAMPLE_NEIGHBOURS; k++) {
        F8 expected = f8_mad(fit.across, links[k].x, f8_mul(fit.down, links[k].y));
        fit.error = f8_max(f8_abs(f8_sub(steps[k], expected)), fit.error);
    }
    fit.offset = f8_sub(own, f8_mad(fit.across, f8_load(samples->x + first),
                                    f8_mul(fit.down, f8_load(samples->y + first))));
    return fit;
}

// `own` is all the light that a sample has, and `most` what it would have in no shadow.
SIMD_INLINE I8 is_misfit(const LinearFit *fit, F8 own, F8 most, Leeway leeway) {
    return i8_or(f8_greater(fit->error, f8_scale(own, leeway.error)),
                 f8_greater(fit->step, f8_scale(most, leeway.step)));
}

// The fourth of the `parts` is the caller's own.
SIMD_INLINE F8 fitted_value(const LightSamples *samples, const float *fits, int first,
                            F8 parts[4]) {
    f8_gather_quads(fits, i8_shift_left(i8_load(samples->of_fragment + first), 2), parts);
    return f8_add(parts[0], f8_mad(parts[1], f8_load(samples->run->x + first),
                                   f8_mul(parts[2], f8_load(samples->run->y + first))));
}

SIMD_INLINE I8 is_unusable(F8 value) {
    return f8_greater(f8_all(UNUSABLE / 2), value);
}

// Lists the fragments of a vector that are in `mask`, but for any that only pad the run.
SIMD_INLINE void list_lanes(I8 mask, int first, const LightSamples *samples, int32_t *list,
                            int *count) {
    mask = i8_and(mask, i8_greater(i8_all(samples->fragment_count - first), i8_ramp()));
    for (unsigned bits = mask_bits(mask); bits; bits &= bits - 1)
        list[(*count)++] = first + lanes_first(bits);
}

// Each of the `fits`, by channel and sample, is a LinearFit's plane and then a part of the lean.
static void fit_irradiance(const LightSamples *samples, const Irradiance *found, float gain,
                           float fits[3][MOST_LIGHT_SAMPLES][4]) {
    float colors[MOST_LIGHT_SAMPLES][4];
    int end = samples->batch.count * LANES;
    for (int first = 0; first < end; first += LANES) {
        V8 light = found[first / LANES].light;
        f8_store_quads(colors[first], (F8[]){light.x, light.y, light.z, light.z});
    }
    for (int first = 0; first < end; first += LANES) {
        V8 light = found[first / LANES].light, lean = found[first / LANES].lean;
        const F8 own[] = {light.x, light.y, light.z}, leans[] = {lean.x, lean.y, lean.z};
        F8 others[SAMPLE_NEIGHBOURS][4];
#pragma GCC unroll 4
        for (int k = 0; k < SAMPLE_NEIGHBOURS; k++)
            f8_gather_quads(colors[0], i8_shift_left(i8_load(samples->neighbours[k] + first), 2),
                            others[k]);
        I8 wrong = i8_all(0);
        for (int c = 2; c >= 0; c--) {
            LinearFit fit =
                fit_plane(samples, first, own[c],
                          (F8[]){others[0][c], others[1][c], others[2][c], others[3][c]});
            F8 all = f8_add(own[c], f8_all(DARK / gain));
            wrong = i8_or(wrong, is_misfit(&fit, all, all, USUAL));
            f8_store_quads(fits[c][first], (F8[]){f8_select(wrong, f8_all(UNUSABLE), fit.offset),
                                                  fit.across, fit.down, leans[c]});
        }
    }
}

static void relight(const Scene *scene, const HitBatch *run_hits, int32_t *fragments, int count,
                    Irradiance *light) {
    HitBatch batch;
    Irradiance found[RUN_LENGTH];
    KERNEL(hits_gather)(run_hits, fragments, count, &batch);
    KERNEL(soft_irradiance)(scene, &batch, found);
    for (unsigned i = 0; i < (unsigned)count; i++)
        lane_copy(light, (unsigned)fragments[i], found, i, sizeof *light);
}

void KERNEL(sampled_irradiance)(const Scene *scene, LightSamples *samples, const HitBatch *run_hits,
                                Irradiance *light) {
    if (!samples->count) {
        KERNEL(soft_irradiance)(scene, run_hits, light);
        return;
    }
    float fits[3][MOST_LIGHT_SAMPLES][4];
    KERNEL(soft_irradiance)(scene, &samples->batch, light);
    fit_irradiance(samples, light, scene->gain, fits);
    for (int n = 0; n < samples->batch.count; n++)
        samples->ambient[n] =
            f8_line(f8_add(f8_add(light[n].light.x, light[n].light.y), light[n].light.z), 1.0F / 3,
                    DARK / scene->gain);
    int32_t wrong[RUN_FRAGMENTS];
    int wrong_count = 0;
    for (int first = 0; first < run_hits->count * LANES; first += LANES) {
        F8 parts[3][4], zero = f8_all(0);
        V8 color = {fitted_value(samples, fits[0][0], first, parts[0]),
                    fitted_value(samples, fits[1][0], first, parts[1]),
                    fitted_value(samples, fits[2][0], first, parts[2])};
        light[first / LANES] = (Irradiance){v8_max(color, (V8){zero, zero, zero}),
                                            {parts[0][3], parts[1][3], parts[2][3]}};
        list_lanes(is_unusable(color.x), first, samples, wrong, &wrong_count);
    }
    if (wrong_count)
        relight(scene, run_hits, wrong, wrong_count, light);
}

SIMD_INLINE I8 is_alone(const LightSamples *samples, int first) {
    I8 own = i8_load(samples->neighbours[0] + first);
    I8 alone = i8_equal(own, i8_load(samples->neighbours[1] + first));
    return i8_and(alone, i8_equal(i8_load(samples->neighbours[2] + first),
                                  i8_load(samples->neighbours[3] + first)));
}

SIMD_INLINE int32_t lanes_or(I8 bits) {
    int32_t lanes[LANES], all = 0;
    i8_store(lanes, bits);
    for (int k = 0; k < LANES; k++)
        all |= lanes[k];
    return all;
}

// What the samples see of one source.
typedef struct {
    float seen[MOST_LIGHT_SAMPLES + LANES]; // the share of it; negative for one that faces away
    F8 ambient[MOST_LIGHT_SAMPLES / LANES]; // their soft light, as a share of it
    float least, most;                      // seen by those that face it
    bool all_face;
} SampledShadow;

// One sample may be all that has met a thin shadow, so a misfit spoils its whole sheet, unless the
// lens will blur that. A sample with no neighbours is trusted only if the whole run agrees.
static void fit_shadow(const LightSamples *samples, const SampledShadow *shadow,
                       float fits[MOST_LIGHT_SAMPLES][4]) {
    const float *seen = shadow->seen;
    I8 usable[MOST_LIGHT_SAMPLES / LANES];
    LinearFit planes[MOST_LIGHT_SAMPLES / LANES];
    I8 spoiled = i8_all(0);
    int end = samples->batch.count * LANES;
    for (int first = 0; first < end; first += LANES) {
        F8 own = f8_load(seen + first), others[SAMPLE_NEIGHBOURS];
#pragma GCC unroll 4
        for (int k = 0; k < SAMPLE_NEIGHBOURS; k++) {
            F8 quad[4];
            f8_gather_quads(seen, i8_load(samples->neighbours[k] + first), quad);
            others[k] = f8_select(f8_greater(f8_all(0), quad[0]), own, quad[0]);
        }
        LinearFit fit = fit_plane(samples, first, own, others);
        // Full light and full shadow are level, so that they stay exact.
        I8 partial = i8_and(f8_greater(own, f8_all(0)), f8_greater(f8_all(1), own));
        fit = planes[first / LANES] = (LinearFit){
            f8_select(partial, fit.offset, own), f8_keep(partial, fit.across),
            f8_keep(partial, fit.down), f8_select(partial, fit.error, fit.step), fit.step};
        F8 ambient = shadow->ambient[first / LANES];
        fit.step =
            f8_select(is_alone(samples, first), f8_all(shadow->most - shadow->least), fit.step);
        I8 wrong = is_misfit(&fit, f8_add(own, ambient), f8_add(f8_all(1), ambient),
                             samples->run->coarse ? USUAL : STRICT),
           away = f8_greater(f8_all(0), own);
        usable[first / LANES] = i8_without(i8_all(-1), i8_or(wrong, away));
        spoiled =
            i8_or(spoiled, i8_and(i8_without(wrong, away), i8_load(samples->sheet_bits + first)));
    }
    spoiled = i8_all(samples->run->coarse ? 0 : lanes_or(spoiled));
    for (int first = 0; first < end; first += LANES) {
        const LinearFit *fit = &planes[first / LANES];
        I8 whole = i8_equal(i8_and(spoiled, i8_load(samples->sheet_bits + first)), i8_all(0));
        f8_store_quads(fits[first], (F8[]){f8_select(i8_and(whole, usable[first / LANES]),
                                                     fit->offset, f8_all(UNUSABLE)),
                                           fit->across, fit->down, fit->down});
    }
}

static void sample_shadow(const Scene *scene, const LightSamples *samples,
                          const LightSource *source, const F8 *strength, SampledShadow *shadow) {
    float *seen = shadow->seen,
          power = (source->color[0] + source->color[1] + source->color[2]) / 3;
    int count = samples->batch.count;
    F8 facing[MOST_LIGHT_SAMPLES / LANES], shares[MOST_LIGHT_SAMPLES / LANES];
    for (unsigned i = 0; i < (unsigned)count * LANES; i++)
        lane_copy(facing, i, strength, (unsigned)samples->fragments[i], sizeof *strength);
    for (int n = 0; n < count; n++)
        shares[n] = f8_keep(f8_greater(facing[n], f8_all(0)), f8_all(1));
    KERNEL(shadow_apply)
    (source, samples->batch.hits, count, scene->surfaces[samples->batch.piece].slack,
     scene->rough_shadows, shares);
    F8 least = f8_all(1), most = f8_all(0);
    unsigned all_face = ALL_LANES;
    for (int n = 0; n < count; n++) {
        I8 faces = f8_greater(facing[n], f8_all(0));
        all_face &= mask_bits(faces);
        shadow->ambient[n] = f8_div(samples->ambient[n], f8_line(facing[n], power, 1e-20F));
        least = f8_min(f8_select(faces, shares[n], least), least);
        most = f8_max(shares[n], most);
        f8_store(seen + (ptrdiff_t)n * LANES, f8_select(faces, shares[n], f8_all(-1)));
    }
    f8_store(seen + (ptrdiff_t)count * LANES, least); // a gather reads past the last
    shadow->least = f8_least(least);
    shadow->most = f8_most(most);
    shadow->all_face = all_face == ALL_LANES;
}

static void reshadow(const Scene *scene, const LightSource *source, const HitBatch *run_hits,
                     int32_t *fragments, int count, F8 *shares) {
    HitBatch batch;
    F8 seen[RUN_LENGTH];
    KERNEL(hits_gather)(run_hits, fragments, count, &batch);
    for (int n = 0; n < batch.count; n++)
        seen[n] = f8_all(1);
    KERNEL(shadow_apply)
    (source, batch.hits, batch.count, scene->surfaces[batch.piece].slack, scene->rough_shadows,
     seen);
    for (unsigned i = 0; i < (unsigned)count; i++)
        lane_copy(shares, (unsigned)fragments[i], seen, i, sizeof *seen);
}

// The corner of so sharp a shadow could pass between the samples.
static bool is_sharp(const LightSource *source, const Aabbf *box) {
    float square = 0;
    for (int axis = 0; axis < 3; axis++)
        square += (source->at[axis] - box->least[axis]) * (source->at[axis] - box->least[axis]);
    return source->radius < SHARP * (source->kind == LIGHT_SUN ? 1 : sqrtf(square));
}

void KERNEL(sampled_shadow)(const Scene *scene, const LightSamples *samples,
                            const LightSource *source, const HitBatch *run_hits, F8 *strength) {
    int count = run_hits->count;
    float slack = scene->surfaces[run_hits->piece].slack;
    if (!samples->count || scene->rough_shadows || is_sharp(source, &run_hits->positions)) {
        KERNEL(shadow_apply)(source, run_hits->hits, count, slack, scene->rough_shadows, strength);
        return;
    }
    SampledShadow shadow;
    sample_shadow(scene, samples, source, strength, &shadow);
    if (shadow.all_face && (shadow.least == 1 || shadow.most == 0)) {
        for (int n = 0; shadow.most == 0 && n < count; n++)
            strength[n] = f8_all(0);
        return;
    }
    float fits[MOST_LIGHT_SAMPLES][4];
    fit_shadow(samples, &shadow, fits);
    int32_t wrong[RUN_FRAGMENTS];
    int wrong_count = 0;
    F8 shares[RUN_LENGTH];
    for (int n = 0; n < count; n++) {
        F8 parts[4], share = fitted_value(samples, fits[0], n * LANES, parts);
        shares[n] = f8_clamp(share, 0, 1);
        list_lanes(i8_and(is_unusable(share), f8_greater(strength[n], f8_all(0))), n * LANES,
                   samples, wrong, &wrong_count);
    }
    if (wrong_count)
        reshadow(scene, source, run_hits, wrong, wrong_count, shares);
    for (int n = 0; n < count; n++)
        strength[n] = f8_mul(strength[n], shares[n]);
}
