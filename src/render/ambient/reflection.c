// A reflected ray ends in the cached soft light, with one shadow ray for each source. What it meets
// has its plain colour, with no pattern or marks.
#include "render/ambient/traced_pass.h"

// The cell that is read is about this share of the ray's length, or as the camera would have it.
static const double FOOTPRINT = 0.3;

static int face_of(Vec3 normal) {
    int axis = fabs(normal.x) > fabs(normal.y) ? 0 : 1;
    axis = fabs(normal.z) > fabs(vec_component(normal, axis)) ? 2 : axis;
    return 2 * axis + (vec_component(normal, axis) < 0);
}

// `key` has all but the node. `at` is in the solid.
static Vec3 soft_light_at(const FrameLight *light, NodeKey key, Vec3 at) {
    Lattice lattice = traced_lattice(light->traced, key.piece, key.level);
    Vec3 sum = {0, 0, 0};
    double total = 0;
    for (int corner = 0; corner < 8; corner++) {
        double weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            int cells = lattice.cells[axis], side = corner >> axis & 1;
            double place =
                cells
                    ? clamp((vec_component(at, axis) - lattice.first[axis]) / lattice.spacing[axis],
                            0, cells - 1e-6)
                    : 0;
            key.at[axis] = (int)place + side;
            weight *= 1 - fabs(place - key.at[axis]);
        }
        if (weight < 0.01)
            continue;
        const LightNode *node = frame_light_node(light, &key);
        for (int k = 0; k < node->plane_count; k++)
            weight *= height_over(node->planes[k], at) > 0;
        weight *= node->weight;
        sum = vec_add(
            sum, vec_scale(vec_lerp(vec_from(node->occluders), vec_from(node->light), node->open),
                           weight));
        total += weight;
    }
    return total > 0 ? vec_scale(sum, 1 / total) : sum;
}

static Vec3 direct_light_at(const Scene *scene, Vec3 at, Vec3 normal) {
    Vec3 sum = {0, 0, 0};
    for (const LightSource *source = scene->sources; source < scene->sources + scene->source_count;
         source++) {
        TraceRay ray;
        double strength = source_ray(
            &(PathSource){vec_add(scene->eye, vec_from(source->at)), *source, 0, true}, at, &ray);
        strength *= vec_dot(ray.way, normal);
        if (strength > 0 && !(source->traced && scene->soft_light->mixture.keyframes[0]->blocked(
                                                    &scene->traced->solids, &ray, SIDE_BACK)))
            sum = vec_add(sum, vec_scale(vec_from(source->color), strength));
    }
    return sum;
}

Vec3 reflection_trace(const Scene *scene, Vec3 from, Vec3 way) {
    const FrameLight *light = scene->soft_light;
    const Keyframe *keyframe = light->mixture.keyframes[0];
    TraceRay ray = {vec_add(scene->eye, from), way, INFINITY};
    RayHit hit, glow;
    bool hits = keyframe->cast(&scene->traced->solids, &ray, SIDE_BOTH, &hit);
    ray.reach = hits ? hit.distance : INFINITY;
    if (keyframe->cast(&keyframe->glows, &ray, SIDE_FRONT, &glow))
        return vec_scale(traced_color(light->traced, glow.piece, glow.triangle),
                         (1 - vec_dot(glow.normal, way)) / 2);
    if (!hits)
        return KERNEL_CHOOSE(sky_radiance, keyframe->scalar)(&scene->dome, way);
    if (hit.inside)
        return (Vec3){0, 0, 0};
    const TracedPiece *piece = &light->traced->pieces[hit.piece];
    Vec3 at = vec_add(ray.origin, vec_scale(way, hit.distance - piece->lift - 2e-6 * hit.distance));
    int level;
    frexp(FOOTPRINT * hit.distance + light->cell_angle * vec_length(from), &level);
    level = (int)clamp(level, FINEST_LEVEL, piece->top_level);
    NodeKey key = {hit.piece,
                   (int16_t)level,
                   (int16_t)face_of(transform_direction(hit.to_solid, hit.normal)),
                   {0}};
    Vec3 arriving = vec_add(soft_light_at(light, key, transform_point(hit.to_solid, at)),
                            direct_light_at(scene, at, hit.normal));
    return vec_times(arriving, traced_color(light->traced, hit.piece, hit.triangle));
}
