#include "render/gi/gi.h"

#include "core/base/memory.h"
#include "film/format/digest.h"
#include "render/context/look_digest.h"

#include <stdlib.h>

enum { EXPECTED_SURFELS = 60000, EXPECTED_SITES = 8000, EXPECTED_PROBES = 2000 };

Sampling sampling_of(const RenderOptions *options) {
    static const Sampling SAMPLINGS[] = {[QUALITY_DRAFT] = {5, 16, 16, 128},
                                         [QUALITY_FINAL] = {12, 8, 64, 1024},
                                         [QUALITY_MASTER] = {12, 6, 64, 0}};
    return SAMPLINGS[options->coarse_light ? QUALITY_DRAFT : options->quality];
}

static bool is_keyed(const Light *light) {
    return light->power.count > 1 || light->color.x.count > 1 || light->bounce.count > 1;
}

Vec3 bounced_color(const Light *light, double time) {
    return vec_scale(lamp_at(light, time).color, fmax(curve_at(light->bounce, time), 0));
}

static Lamp traced_lamp(const Light *light, double time) {
    Lamp lamp = lamp_at(light, time);
    lamp.color = is_keyed(light) ? (Vec3){1, 1, 1} : bounced_color(light, time);
    return lamp;
}

void layers_tint(const Look *look, double time, Vec3 tints[MOST_LAYERS]) {
    *tints++ = (Vec3){1, 1, 1};
    for (int k = 0; k < look->light_count; k++)
        if (is_keyed(&look->lights[k]))
            *tints++ = bounced_color(&look->lights[k], time);
}

static void digest_source(Digest *digest, const Light *light, double time) {
    digest_int(digest, is_keyed(light) + 2 * light->shadows);
    Lamp lamp = traced_lamp(light, time);
    digest_lamp(digest, &lamp);
}

// Left out are the lights whose layers count for nothing.
void layers_digest(Digest *digest, const Look *look, double time, double mixed_for) {
    digest_skylight(digest, &look->sky, time);
    for (const Light *light = look->lights; light < look->lights + look->light_count; light++) {
        Vec3 tint = bounced_color(light, mixed_for);
        if (vec_length(tint) == 0)
            continue;
        digest_vec(digest, tint);
        digest_source(digest, light, time);
    }
    digest_int(digest, -1);
}

static void gather_sources(Keyframe *keyframe, const Look *look, double time) {
    keyframe->layer_count = 1;
    for (const Light *light = look->lights; light < look->lights + look->light_count; light++) {
        Lamp lamp = traced_lamp(light, time);
        if (vec_length(lamp.color) > 0)
            keyframe->sources[keyframe->source_count++] =
                (PathSource){lamp.at, source_make(&lamp, lamp.at),
                             is_keyed(light) ? keyframe->layer_count++ : 0, light->shadows};
    }
}

// Adds up the flux of the glows' triangles. With room for the points, and the whole flux known, it
// also puts one at each equal step of that.
static double spread_glow_points(const Keyframe *keyframe, GlowPoint *points) {
    double flux = 0;
    int count = 0;
    for (int k = 0; k < keyframe->glows.count; k++) {
        const RayInstance *glow = &keyframe->glows.instances[k];
        const Mesh *mesh = glow->tree->mesh;
        for (int i = 0; i < mesh->triangle_count; i++) {
            Vec3 corners[3];
            for (int n = 0; n < 3; n++)
                corners[n] = transform_point(&keyframe->placements[glow->piece],
                                             mesh_vertex(mesh, mesh->triangles[i][n]));
            Vec3 normal =
                vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[0]));
            Vec3 radiance = traced_color(keyframe->traced, glow->piece, i);
            double own = luminance(radiance) * vec_length(normal) / 2;
            flux += own;
            for (double step = keyframe->glow_flux / GLOW_POINTS;
                 points && count < GLOW_POINTS && (count + 0.5) * step < flux; count++) {
                Vec3 on_edge =
                    vec_lerp(corners[1], corners[2], keyframe->traced->samples[count].share);
                points[count].at =
                    vec_lerp(corners[0], on_edge, sqrt((flux - (count + 0.5) * step) / own));
                scene_vector(points[count].normal, vec_unit(normal));
                scene_vector(points[count].radiance, radiance);
            }
        }
    }
    return flux;
}

typedef struct {
    RenderContext *context;
    const Pose *pose;
    const bool *wanted;
} KeyframeJob;

static void *create(const void *user) {
    const KeyframeJob *job = user;
    const Pose *pose = job->pose;
    const Film *film = pose->film;
    const TracedPieces *traced = traced_pieces_hold(job->context);
    bool scalar = job->context->options.scalar;
    size_t count = (size_t)film->piece_count;
    Keyframe *keyframe = memory_alloc(1, sizeof *keyframe);
    *keyframe = (Keyframe){
        traced,
        sampling_of(&job->context->options),
        scalar,
        job->context->caches.traced,
        memcpy(memory_alloc(count, sizeof(Transform)), pose->pieces, count * sizeof(Transform)),
        memcpy(memory_alloc(count, sizeof(bool)), pose->hidden, count * sizeof(bool)),
        film->set_count,
        traced_scene_build(traced, pose, job->wanted, SOLID_SCENERY),
        traced_scene_build(traced, pose, job->wanted, GLOWING_SCENERY),
        KERNEL_CHOOSE(ray_cast, scalar),
        KERNEL_CHOOSE(ray_blocked, scalar),
        .dome = dome_make(&film->look.sky, pose->time)};
    gather_sources(keyframe, &film->look, pose->time);
    keyframe->glow_flux = spread_glow_points(keyframe, NULL);
    if (keyframe->glow_flux > 0) {
        keyframe->glow_points = memory_alloc(GLOW_POINTS, sizeof(GlowPoint));
        spread_glow_points(keyframe, keyframe->glow_points);
    }
    size_t layers = (size_t)keyframe->layer_count;
    keyframe->surfels = memo_create(sizeof(Surfel) + layers * sizeof(SurfelPaths), EXPECTED_SURFELS,
                                    surfel_fill, keyframe);
    keyframe->filtered = memo_create(sizeof(FilteredSurfel) + layers * sizeof(LayerLight),
                                     EXPECTED_SURFELS, surfel_filter, keyframe);
    keyframe->sites = memo_create(sizeof(SurfelSite), EXPECTED_SITES, site_fill, keyframe);
    keyframe->probes = memo_create(sizeof(Probe) + layers * sizeof(Harmonics), EXPECTED_PROBES,
                                   probe_fill, keyframe);
    return keyframe;
}

static void destroy(void *value) {
    Keyframe *keyframe = value;
    memo_destroy(keyframe->surfels);
    memo_destroy(keyframe->filtered);
    memo_destroy(keyframe->sites);
    memo_destroy(keyframe->probes);
    ray_scene_release(&keyframe->solids);
    ray_scene_release(&keyframe->glows);
    cache_release(keyframe->traced_cache, keyframe->traced);
    free(keyframe->placements);
    free(keyframe->hidden);
    free(keyframe->glow_points);
    free(keyframe);
    memory_trim();
}

static size_t count_bytes(const void *value) {
    const Keyframe *keyframe = value;
    return memo_bytes(keyframe->surfels) + memo_bytes(keyframe->filtered) +
           memo_bytes(keyframe->sites) + memo_bytes(keyframe->probes) +
           (size_t)keyframe->solids.count * (sizeof(RayInstance) + sizeof(Transform));
}

void scenery_digest(Digest *digest, const Pose *pose, const bool *scenery) {
    for (int i = pose->film->set_count; i < pose->film->piece_count; i++)
        if (!scenery || scenery[i]) {
            digest_transforms(digest, &pose->pieces[i], 1);
            digest_int(digest, pose->hidden[i] ? ~i : i);
        }
}

const Keyframe *keyframe_hold(RenderContext *context, const bool *wanted, double time, int epoch) {
    const Film *film = film_as_cut(context->film);
    Pose *pose = pose_create_at(film, time);
    Sampling sampling = sampling_of(&context->options);
    const int settings[] = {epoch, context->options.scalar, sampling.surfel_paths,
                            sampling.probe_paths};
    Digest digest = {0};
    digest_int(&digest, (int64_t)context->pieces_key);
    digest_bytes(&digest, settings, sizeof settings);
    scenery_digest(&digest, pose, wanted);
    digest_skylight(&digest, &film->look.sky, time);
    for (const Light *light = film->look.lights; light < film->look.lights + film->look.light_count;
         light++)
        digest_source(&digest, light, time);
    const Keyframe *keyframe =
        cache_hold(context->caches.keyframes,
                   &(CacheRecipe){digest_finish(&digest).low, create, destroy,
                                  &(KeyframeJob){context, pose, wanted}, count_bytes});
    pose_destroy(pose);
    return keyframe;
}
