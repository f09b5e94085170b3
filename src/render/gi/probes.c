// Each probe is a sum of spherical harmonics to the second order (Ramamoorthi and Hanrahan 2001).
// All trace the same paths, so their errors agree and do not show as noise.
#include "render/gi/gi.h"

#include "core/base/memory.h"

#include <stdlib.h>
#include <string.h>

// Cells of a piece's lattice in one of the probes'.
static const double SPACING = 6;
// Of each probe from a corner of the world's grid, in cells, which keeps it off walls and floors.
static const Vec3 OFFSET = {0.43, 0.41, 0.47};
// In cells, a little more than the diagonal.
static const double SUPPORT = 1.8;
// Where the probes' weights come to less than this, finer ones make up the rest.
static const double ENOUGH = 0.004;

enum { FINER_LEVELS = 2, OWN_PATHS = 64 };

static void harmonics_of(Vec3 way, double terms[HARMONICS]) {
    const double values[] = {1,
                             way.x,
                             way.y,
                             way.z,
                             way.x * way.y,
                             way.y * way.z,
                             way.z * way.x,
                             way.x * way.x - way.y * way.y,
                             3 * way.z * way.z - 1};
    memcpy(terms, values, sizeof values);
}

static void add_radiance(Harmonics *sum, Vec3 way, Vec3 radiance, double weight) {
    if (luminance(radiance) == 0)
        return;
    double terms[HARMONICS];
    harmonics_of(way, terms);
    float color[3];
    scene_vector(color, vec_scale(radiance, weight));
    for (int k = 0; k < HARMONICS; k++)
        for (int channel = 0; channel < 3; channel++)
            sum->terms[k][channel] += (float)terms[k] * color[channel];
}

Vec3 harmonics_irradiance(const Harmonics *light, Vec3 normal) {
    // The cosine lobe's share of each band, over the mean square of each term.
    static const double GAINS[] = {1, 2, 2, 2, 3.75, 3.75, 3.75, 0.9375, 0.3125};
    double terms[HARMONICS];
    harmonics_of(normal, terms);
    Vec3 sum = {0, 0, 0};
    for (int k = 0; k < HARMONICS; k++)
        sum = vec_add(sum, vec_scale(vec_from(light->terms[k]), GAINS[k] * terms[k]));
    return vec_max(sum, (Vec3){0, 0, 0});
}

Vec3 harmonics_lean(const Harmonics *light, Vec3 normal) {
    Vec3 lean = {luminance(vec_from(light->terms[1])), luminance(vec_from(light->terms[2])),
                 luminance(vec_from(light->terms[3]))};
    return vec_scale(along_surface(lean, normal), 2);
}

// A surface near a probe, in cells from it.
typedef struct {
    Vec3 at, normal;
    double distance;
    int piece, path;
} ProbeObstacle;

static int nearest_first(const void *first, const void *second) {
    const ProbeObstacle *a = first, *b = second;
    return a->distance != b->distance ? (a->distance > b->distance) - (a->distance < b->distance)
                                      : a->path - b->path;
}

static void find_planes(Probe *probe, ProbeObstacle *obstacles, int count, double cell) {
    const double sunk = fmin(0.01, 0.003 / cell);
    qsort(obstacles, (size_t)count, sizeof *obstacles, nearest_first);
    probe->reach = 2 * (float)SUPPORT;
    for (const ProbeObstacle *obstacle = obstacles; obstacle < obstacles + count; obstacle++) {
        int k = 0;
        while (k < probe->plane_count && height_over(probe->planes[k], obstacle->at) > 1.5 * sunk)
            k++;
        if (k < probe->plane_count)
            continue;
        if (k == PROBE_PLANES) {
            probe->reach = (float)obstacle->distance;
            return;
        }
        scene_vector(probe->planes[k], obstacle->normal);
        probe->planes[k][3] = (float)(sunk - vec_dot(obstacle->normal, obstacle->at));
        probe->plane_pieces[probe->plane_count++] = (uint16_t)obstacle->piece;
    }
}

void probe_fill(const void *user, const NodeKey *key, void *value) {
    const Keyframe *keyframe = user;
    Probe *probe = value;
    double cell = SPACING * level_metres(key->level);
    Vec3 origin = vec_scale(vec_add((Vec3){key->at[0], key->at[1], key->at[2]}, OFFSET), cell);
    TracePath *trace = KERNEL_CHOOSE(trace_path, keyframe->scalar);
    int paths = keyframe->sampling.probe_paths, count = 0, buried = 0;
    ProbeObstacle *obstacles = memory_alloc((size_t)paths, sizeof *obstacles);
    for (int i = 0; i < paths && buried <= 2 + i / 8; i++) {
        LightPath path;
        trace(keyframe, origin, NULL, i, &path);
        buried += path.hit.inside;
        for (int layer = 0; layer < keyframe->layer_count; layer++)
            add_radiance(&probe->layers[layer], path.way, path.layers[layer], 1.0 / paths);
        add_radiance(&probe->layers[0], path.to_glow.way, path.glow, 1.0 / paths);
        double distance = path.hit.distance / cell;
        if (distance < SUPPORT && !path.hit.inside)
            obstacles[count++] = (ProbeObstacle){vec_scale(path.way, distance), path.hit.normal,
                                                 distance, path.hit.piece, i};
        probe->open = i == paths - 1;
    }
    find_planes(probe, obstacles, count, cell);
    free(obstacles);
}

bool mixture_moves(const Mixture *mixture, int piece) {
    if (!mixture->keyframes[1])
        return false;
    const Keyframe *from = mixture->keyframes[0], *to = mixture->keyframes[1];
    const Transform *a = &from->placements[piece], *b = &to->placements[piece];
    return from->hidden[piece] != to->hidden[piece] || vec_distance(a->origin, b->origin) +
                                                               vec_distance(a->x, b->x) +
                                                               vec_distance(a->y, b->y) >
                                                           0;
}

static double clip_weight(const Mixture *mixture, const Probe *probe, Vec3 offset) {
    double weight = probe->open ? clamp((probe->reach - vec_length(offset)) / CLIP_FADE, 0, 1) : 0;
    for (int k = 0; k < probe->plane_count && weight > 0; k++) {
        double height = height_over(probe->planes[k], offset) / CLIP_FADE;
        if (height < weight && !mixture_moves(mixture, probe->plane_pieces[k]))
            weight = height > 0 ? height : 0;
    }
    return weight;
}

static void add_harmonics(Harmonics *sum, const Harmonics *added, Vec3 tint) {
    float factors[3];
    scene_vector(factors, tint);
    for (int k = 0; k < HARMONICS; k++)
        for (int channel = 0; channel < 3; channel++)
            sum->terms[k][channel] += added->terms[k][channel] * factors[channel];
}

// Adds the eight probes round a point to `sum`, and returns their weight.
static double add_probes(const Mixture *mixture, const Keyframe *keyframe, Vec3 point, int level,
                         Harmonics *sum) {
    Vec3 place = vec_sub(vec_scale(point, 1 / (SPACING * level_metres(level))), OFFSET);
    const double most = 2e9;
    Vec3 first = {floor(clamp(place.x, -most, most)), floor(clamp(place.y, -most, most)),
                  floor(clamp(place.z, -most, most))};
    double total = 0;
    for (int k = 0; k < 8; k++) {
        NodeKey key = {-1,
                       (int16_t)level,
                       0,
                       {(int)first.x + k % 2, (int)first.y + k / 2 % 2, (int)first.z + k / 4}};
        Vec3 offset = vec_sub(place, (Vec3){key.at[0], key.at[1], key.at[2]});
        const Probe *probe = memo_get(keyframe->probes, &key);
        double weight = (1 - fabs(offset.x)) * (1 - fabs(offset.y)) * (1 - fabs(offset.z)) *
                        clip_weight(mixture, probe, offset);
        for (int layer = 0; weight > 0 && layer < keyframe->layer_count; layer++)
            add_harmonics(sum, &probe->layers[layer], vec_scale(mixture->tints[layer], weight));
        total += weight;
    }
    return total;
}

// For a point that no probe can see.
static void add_own_paths(const Mixture *mixture, const Keyframe *keyframe, Vec3 point,
                          double share, Harmonics *sum) {
    for (int i = 0; i < OWN_PATHS; i++) {
        LightPath path;
        KERNEL_CHOOSE(trace_path, keyframe->scalar)(keyframe, point, NULL, i, &path);
        for (int layer = 0; layer < keyframe->layer_count; layer++)
            add_radiance(sum, path.way, vec_times(path.layers[layer], mixture->tints[layer]),
                         share / OWN_PATHS);
        add_radiance(sum, path.to_glow.way, path.glow, share / OWN_PATHS);
    }
}

Harmonics probes_read(const Mixture *mixture, Vec3 point, int level) {
    Harmonics light = {0};
    for (int side = 0; side < 2 && mixture->keyframes[side]; side++) {
        double wanting = side ? mixture->share : 1 - mixture->share;
        for (int finer = 0; finer <= FINER_LEVELS && wanting > 0; finer++) {
            Harmonics sum = {0};
            double weight =
                add_probes(mixture, mixture->keyframes[side], point, level - finer, &sum);
            double gain = wanting / (weight > ENOUGH ? weight : ENOUGH);
            add_harmonics(&light, &sum, (Vec3){gain, gain, gain});
            wanting = weight > ENOUGH ? 0 : wanting - gain * weight;
        }
        if (wanting > 0)
            add_own_paths(mixture, mixture->keyframes[side], point, wanting, &light);
    }
    return light;
}
