#include "render/ambient/frame_light.h"

#include <string.h>

// A steeper gradient is noise, and would turn the light negative.
static const double STEEPEST = 1.2;

// The shares of a surfel's view that are open where a contact begins, and where it is whole.
static const double CONTACT[] = {0.85, 0.7};
static const double NARROWEST = 0.3; // cells

// A node's light, before any occluder.
typedef struct {
    Vec3 light, lean;
    const FilteredSurfel *filtered; // of the first keyframe that has one
    double open;
} Unoccluded;

// The planes of actors come last, and are dropped while those move.
static void keep_planes(const Mixture *mixture, const NodeKey *key, const Surfel *surfel,
                        LightNode *node) {
    if (mixture_moves(mixture, key->piece))
        return;
    node->plane_count = surfel->plane_count;
    while (mixture->keyframes[1] && node->plane_count &&
           mixture_moves(mixture, surfel->plane_pieces[node->plane_count - 1]))
        node->plane_count--;
    memcpy(node->planes, surfel->planes, (size_t)node->plane_count * sizeof *node->planes);
}

static Unoccluded mix_surfels(const Mixture *mixture, const NodeKey *key, LightNode *node) {
    Unoccluded found = {0};
    double total = 0;
    for (int side = 0; side < 2 && mixture->keyframes[side]; side++) {
        const Keyframe *keyframe = mixture->keyframes[side];
        const FilteredSurfel *filtered = memo_get(keyframe->filtered, key);
        const Surfel *surfel = filtered->surfel;
        if (!surfel)
            continue;
        if (!found.filtered) {
            found.filtered = filtered;
            keep_planes(mixture, key, surfel, node);
        }
        const LayerLight *layers = filtered->layers;
        double weight = surfel->weight * (side ? mixture->share : 1 - mixture->share);
        total += weight;
        found.open += weight * surfel->open;
        for (int layer = 0; layer < keyframe->layer_count; layer++) {
            Vec3 tint = vec_scale(mixture->tints[layer], weight);
            found.light =
                vec_add(found.light, vec_times(vec_lerp(vec_from(layers[layer].near),
                                                        vec_from(layers[layer].far), surfel->open),
                                               tint));
            found.lean =
                vec_add(found.lean, vec_scale(vec_from(layers[layer].lean), luminance(tint)));
        }
    }
    node->weight = (float)total;
    if (node->weight > 0) {
        found.light = vec_scale(found.light, 1 / total);
        found.lean = vec_scale(found.lean, 1 / total);
        found.open /= total;
    }
    return found;
}

static void set_light(LightNode *node, Vec3 light, Vec3 lean) {
    double level = luminance(light), least = vec_length(lean) / STEEPEST;
    scene_vector(node->light, light);
    scene_vector(node->gradient,
                 vec_scale(lean, level > 0 ? 1 / (level > least ? level : least) : 0));
}

void probe_reading_fill(const void *user, const NodeKey *key, void *value) {
    const FrameLight *light = user;
    Lattice lattice = traced_lattice(light->traced, key->piece, key->level);
    double at[3];
    for (int axis = 0; axis < 3; axis++)
        at[axis] =
            lattice.first[axis] +
            lattice.spacing[axis] * (key->at[axis] ? key->at[axis] : lattice.cells[axis] / 2.0);
    Vec3 point = transform_point(&light->pose->pieces[key->piece], (Vec3){at[0], at[1], at[2]});
    *(Harmonics *)value = probes_read(&light->mixture, point, key->level);
}

// Probes are read a cell inside the piece's bounds, which keeps the point out of whatever it
// touches. A 0 in a reading's key stands for the middle.
static void read_probes(const FrameLight *light, const NodeKey *key, Vec3 normal, LightNode *node) {
    Lattice lattice = traced_lattice(light->traced, key->piece, key->level);
    NodeKey inside = {key->piece, key->level, 0, {0}};
    for (int axis = 0; axis < 3; axis++)
        inside.at[axis] =
            lattice.cells[axis] > 2 ? (int)clamp(key->at[axis], 1, lattice.cells[axis] - 1) : 0;
    const Harmonics *harmonics = memo_get(light->readings, &inside);
    set_light(node, harmonics_irradiance(harmonics, normal), harmonics_lean(harmonics, normal));
}

// Each fragment of `master` finds for itself how much of its view is near.
static void part_near_from_far(const Mixture *mixture, const FilteredSurfel *filtered,
                               LightNode *node) {
    Vec3 near = {0, 0, 0}, far = near;
    for (int layer = 0; layer < mixture->keyframes[0]->layer_count; layer++) {
        near =
            vec_add(near, vec_times(vec_from(filtered->layers[layer].near), mixture->tints[layer]));
        far = vec_add(far, vec_times(vec_from(filtered->layers[layer].far), mixture->tints[layer]));
    }
    scene_vector(node->occluders, near);
    scene_vector(node->light, far);
    node->open = filtered->surfel->open;
}

// It fades in from a tenth of the light, below which its shadows are not worth their cost.
static Beam beam_of(const GlowMoments *moments, double level) {
    Beam beam = {0};
    double share = moments->luminance < level ? moments->luminance / level : level > 0;
    beam.share = (float)(share * smoothstep(10 * share - 1));
    if (beam.share == 0)
        return beam;
    // A cone's mean direction is (1 + the cosine of its half angle) / 2 long.
    double cosine =
        clamp(2 * vec_length(vec_from(moments->way)) / moments->luminance - 1, 0.2, 0.999);
    scene_vector(beam.way, vec_unit(vec_from(moments->way)));
    beam.spread = (float)(1 / (cosine * cosine) - 1);
    beam.distance = moments->distance / moments->luminance;
    return beam;
}

static void keep_site(KeptNode *kept, const SurfelSite *site) {
    scene_vector(kept->site, site->at);
    scene_vector(kept->normal, site->normal);
}

static void mix_scenery_node(const FrameLight *light, const NodeKey *key, KeptNode *kept) {
    LightNode *node = &kept->node;
    Unoccluded found = mix_surfels(&light->mixture, key, node);
    if (node->weight == 0 || !found.filtered)
        return;
    set_light(node, found.light, found.lean);
    if (!light->scenery)
        part_near_from_far(&light->mixture, found.filtered, node);
    if (!light->occludes)
        return;
    // A narrow side is a crevice as a whole, and has no room for a contact.
    if (light->traced->pieces[key->piece].widths[key->face / 2] >
        NARROWEST * level_metres(key->level))
        node->detail = (float)smoothstep((CONTACT[0] - found.open) / (CONTACT[0] - CONTACT[1]));
    keep_site(kept, &found.filtered->surfel->site);
    scene_vector(kept->light, found.light);
    kept->beam = beam_of(&found.filtered->surfel->moments, luminance(found.light));
}

void light_node_fill(const void *user, const NodeKey *key, void *value) {
    const FrameLight *light = user;
    KeptNode *kept = value;
    LightNode *node = &kept->node;
    bool traced = frame_light_is_traced(light, key->piece);
    if (!kept->mixed && traced) {
        mix_scenery_node(light, key, kept);
    } else if (!kept->mixed) {
        const SurfelSite *site = memo_get(light->mixture.keyframes[0]->sites, key);
        node->weight = site->found;
        keep_site(kept, site);
    }
    kept->mixed = true;
    if (node->weight == 0 || (traced && !light->occludes))
        return;
    const Transform *placement = &light->pose->pieces[key->piece];
    Vec3 normal = vec_unit(transform_direction(placement, vec_from(kept->normal)));
    if (traced)
        memcpy(node->light, kept->light, sizeof node->light);
    else
        read_probes(light, key, normal, node);
    if (!light->occludes)
        return;
    const Keyframe *keyframe = light->mixture.keyframes[light->mixture.share > 0.5];
    double lift = light->traced->pieces[key->piece].lift + 1e-4;
    OccludedNode receiver = {
        light->eye,
        vec_add(transform_point(placement, vec_from(kept->site)), vec_scale(normal, lift)),
        normal,
        key->piece,
        light->film->pieces[key->piece].actor,
        kept->beam};
    scene_vector(node->at, vec_sub(receiver.at, receiver.eye));
    KERNEL_CHOOSE(occlude_node, keyframe->scalar)(&light->occluders, keyframe, &receiver, node);
}
