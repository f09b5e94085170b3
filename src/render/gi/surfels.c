// Any 3 × 3 nodes of a face trace different paths, and are filtered together (interleaved sampling,
// Keller and Heidrich 2001). Each keeps its own share of near and far, so contacts stay sharp.
#include "render/gi/gi.h"

// The least cosine between a node's face and its surfel's normal.
static const double FACING = 0.3;
// The rest are in cells.
static const double INSET = 0.08;   // of a surfel from its piece's bounds, where others abut
static const double LIFT = 1e-3;    // of its rays off the surface
static const double ESCAPE = 0.6;   // the furthest that it moves to get out of another piece
static const double SUPPORT = 2.6;  // beyond all that it lights
static const double CRAMPED = 0.25; // a mean distance below which it says little of its neighbours

// Nor does one that has this share of its view filled by a near glow, as a wall has behind a pane.
static const double COVERED = 0.7;

// The first four run toward its neighbours, so that nothing is missed along a narrow side.
enum { AXIS_FEELERS = 4, FEELERS = AXIS_FEELERS + 16 };

static Vec3 axis_vector(int axis, double length) {
    return (Vec3){axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0};
}

static SurfelSite site_near(const MeshTree *tree, Vec3 point, int face) {
    MeshPoint nearest =
        mesh_tree_nearest(tree, point, axis_vector(face / 2, face % 2 ? -1 : 1), FACING);
    return (SurfelSite){nearest.at, nearest.normal, nearest.triangle >= 0};
}

void site_fill(const void *user, const NodeKey *key, void *value) {
    const TracedPieces *traced = ((const Keyframe *)user)->traced;
    Lattice lattice = traced_lattice(traced, key->piece, key->level);
    double at[3];
    for (int axis = 0; axis < 3; axis++) {
        double place = key->at[axis], cells = lattice.cells[axis];
        if (axis != key->face / 2 && cells)
            place = clamp(place, INSET, cells - INSET);
        else if (axis == key->face / 2 && !cells)
            place = key->face % 2 ? -0.5 : 0.5;
        at[axis] = lattice.first[axis] + place * lattice.spacing[axis];
    }
    *(SurfelSite *)value =
        site_near(traced->trees[key->piece], (Vec3){at[0], at[1], at[2]}, key->face);
}

// A surfel that is being traced.
typedef struct {
    const Keyframe *keyframe;
    const NodeKey *key;
    Lattice lattice;
    const Transform *placement;
    Transform to_solid;
    double cell;         // metres
    Vec3 origin, normal; // in the world
    // Rays along the surface, all round, and what they met.
    Vec3 ways[FEELERS];
    RayHit hits[FEELERS];
} SurfelSurvey;

// Returns the feeler that is soonest out of a piece that the site is buried in, or -1.
static int feel_around(SurfelSurvey *survey, const SurfelSite *site) {
    const Keyframe *keyframe = survey->keyframe;
    const double rise = 0.06;
    survey->normal = vec_unit(transform_direction(survey->placement, site->normal));
    double lift =
        keyframe->traced->pieces[survey->key->piece].lift + fmin(LIFT * survey->cell, 1e-4);
    survey->origin =
        vec_add(transform_point(survey->placement, site->at), vec_scale(survey->normal, lift));
    int exit = -1;
    for (int k = 0; k < FEELERS; k++) {
        Vec3 way =
            k < AXIS_FEELERS
                ? transform_direction(
                      survey->placement,
                      axis_vector((survey->key->face / 2 + 1 + k / 2) % 3, k % 2 ? -1 : 1))
                : way_about(survey->normal, &keyframe->traced->samples[k - AXIS_FEELERS], 1, 0);
        way = vec_unit(along_surface(way, survey->normal));
        survey->ways[k] =
            vec_unit(vec_add(way, vec_scale(survey->normal, k < AXIS_FEELERS ? rise / 6 : rise)));
        RayHit *hit = &survey->hits[k];
        *hit = (RayHit){.distance = INFINITY};
        keyframe->cast(&keyframe->solids,
                       &(TraceRay){survey->origin, survey->ways[k], SUPPORT * survey->cell},
                       SIDE_BOTH, hit);
        if (hit->inside && (exit < 0 || hit->distance < survey->hits[exit].distance))
            exit = k;
    }
    return exit;
}

// Moves a buried site to the foot of what buries it. False if it is still buried.
static bool unbury(SurfelSurvey *survey, SurfelSite *site) {
    int exit = feel_around(survey, site);
    if (exit < 0)
        return true;
    double distance = survey->hits[exit].distance;
    if (distance > ESCAPE * survey->cell)
        return false;
    Vec3 beyond =
        vec_add(survey->origin, vec_scale(survey->ways[exit], distance + INSET * survey->cell));
    *site = site_near(survey->keyframe->traced->trees[survey->key->piece],
                      transform_point(&survey->to_solid, beyond), survey->key->face);
    return feel_around(survey, site) < 0;
}

static bool is_clear(const Surfel *surfel, Vec3 point, double least) {
    for (int k = 0; k < surfel->plane_count; k++)
        if (height_over(surfel->planes[k], point) < least)
            return false;
    return true;
}

// Whether any of the cells round the node come within a fade of the plane.
static bool cuts_cells(const SurfelSurvey *survey, const float plane[4]) {
    const Lattice *lattice = &survey->lattice;
    double least = plane[3];
    for (int axis = 0; axis < 3; axis++) {
        double step = plane[axis] > 0 ? -1 : 1, cells = lattice->cells[axis];
        double place = cells ? clamp(survey->key->at[axis] + step, 0, cells) : step / 2;
        least += plane[axis] * (lattice->first[axis] + place * lattice->spacing[axis]);
    }
    return least < 1;
}

// The set's hits come before the actors', and then the nearer first.
static double rank_of(const SurfelSurvey *survey, int feeler) {
    const RayHit *hit = &survey->hits[feeler];
    return hit->distance + (hit->piece < survey->keyframe->set_count ? 0 : SUPPORT * survey->cell);
}

// Leaves out each hit that an earlier plane accounts for.
static void find_planes(SurfelSurvey *survey, Surfel *surfel) {
    double scale = survey->cell / survey->lattice.cell, fade = CLIP_FADE * survey->lattice.cell;
    // Each plane is sunk into its piece, whose drawn mesh may lie a little behind the traced one.
    double sunk = fmin(survey->cell / 50, 0.003) / scale / fade;
    while (surfel->plane_count < NODE_PLANES) {
        int next = 0;
        for (int k = 1; k < FEELERS; k++)
            next = rank_of(survey, k) < rank_of(survey, next) ? k : next;
        RayHit hit = survey->hits[next];
        if (hit.distance == INFINITY)
            return;
        survey->hits[next].distance = INFINITY;
        Vec3 point =
            transform_point(&survey->to_solid,
                            vec_add(survey->origin, vec_scale(survey->ways[next], hit.distance)));
        if (!is_clear(surfel, point, 1.5 * sunk))
            continue;
        Vec3 normal = vec_scale(transform_direction(&survey->to_solid, hit.normal), scale / fade);
        float *plane = surfel->planes[surfel->plane_count];
        scene_vector(plane, normal);
        plane[3] = (float)(sunk - vec_dot(vec_from(plane), point));
        surfel->plane_pieces[surfel->plane_count] = (uint16_t)hit.piece;
        surfel->plane_count += cuts_cells(survey, plane);
    }
}

static void add_to(float sum[3], Vec3 v, double weight) {
    sum[0] += (float)(v.x * weight);
    sum[1] += (float)(v.y * weight);
    sum[2] += (float)(v.z * weight);
}

static void add_moments(GlowMoments *sum, Vec3 way, double distance, double weight) {
    if (weight == 0)
        return;
    sum->luminance += (float)weight;
    add_to(sum->way, way, weight);
    sum->distance += (float)(distance * weight);
}

static double farness(double cells) {
    return smoothstep(cells / NEAR_CELLS - 0.5);
}

// A face with too few nodes to filter traces more paths from each.
static int count_paths(const SurfelSurvey *survey) {
    int nodes = 1;
    for (int k = 1; k < 3; k++) {
        int cells = survey->lattice.cells[(survey->key->face / 2 + k) % 3];
        nodes *= cells < 2 ? cells + 1 : 3;
    }
    return survey->keyframe->sampling.surfel_paths * (nodes > 4 ? 1 : 2);
}

static void trace_paths(const SurfelSurvey *survey, Surfel *surfel) {
    const Keyframe *keyframe = survey->keyframe;
    const NodeKey *key = survey->key;
    TracePath *trace = KERNEL_CHOOSE(trace_path, keyframe->scalar);
    int count = count_paths(survey), buried = 0;
    int first =
        (key->at[(key->face / 2 + 1) % 3] % 3 + 3 * (key->at[(key->face / 2 + 2) % 3] % 3)) * count;
    double share = 1.0 / count, open = 0, room = 0, covered = 0;
    for (int i = 0; i < count; i++) {
        LightPath path;
        trace(keyframe, survey->origin, &survey->normal, first + i, &path);
        buried += path.hit.inside;
        if (buried > count / 4) {
            surfel->site.found = false;
            return;
        }
        double cells = path.hit.distance / survey->cell;
        double far = lerp(0.02, 1, farness(cells));
        open += far * share;
        room += (cells < 1 ? cells : 1) * share;
        double near_glow = 1 - farness(path.glow_distance / survey->cell);
        covered += near_glow * share;
        add_to(surfel->glow, path.seen_glow, near_glow * share);
        path.layers[0] = vec_sub(path.layers[0], vec_scale(path.seen_glow, near_glow));
        Vec3 aside = along_surface(path.way, survey->normal);
        for (int layer = 0; layer < keyframe->layer_count; layer++) {
            add_to(surfel->layers[layer].near, path.layers[layer], (1 - far) * share);
            add_to(surfel->layers[layer].far, path.layers[layer], far * share);
            add_to(surfel->layers[layer].lean, aside, luminance(path.layers[layer]) * share);
        }
        add_to(surfel->layers[0].far, path.glow, share);
        add_moments(&surfel->moments, path.to_glow.way, path.to_glow.reach,
                    luminance(path.glow) * share);
        add_moments(&surfel->moments, path.way, path.glow_distance,
                    luminance(path.seen_glow) * share);
        add_to(surfel->layers[0].lean, along_surface(path.to_glow.way, survey->normal),
               luminance(path.glow) * share);
    }
    surfel->open = (float)open;
    surfel->weight =
        (float)lerp(1e-3, 1, smoothstep(room / CRAMPED) * smoothstep((COVERED - covered) / 0.3));
}

void surfel_fill(const void *user, const NodeKey *key, void *value) {
    const Keyframe *keyframe = user;
    Surfel *surfel = value;
    const Transform *placement = &keyframe->placements[key->piece];
    SurfelSurvey survey = {keyframe,
                           key,
                           traced_lattice(keyframe->traced, key->piece, key->level),
                           placement,
                           transform_inverse(placement),
                           .cell = level_metres(key->level)};
    site_fill(keyframe, key, &surfel->site);
    surfel->site.found = surfel->site.found && unbury(&survey, &surfel->site);
    if (!surfel->site.found)
        return;
    find_planes(&survey, surfel);
    trace_paths(&survey, surfel);
}

// How much of a neighbour's paths a surfel may use.
static double likeness(const Surfel *own, const Surfel *other, double cell) {
    if (!other->site.found || vec_distance(own->site.at, other->site.at) > SUPPORT * cell ||
        !is_clear(own, other->site.at, 0) || !is_clear(other, own->site.at, 0))
        return 0;
    return other->weight * smoothstep((vec_dot(own->site.normal, other->site.normal) - 0.6) / 0.35);
}

void surfel_filter(const void *user, const NodeKey *key, void *value) {
    const Keyframe *keyframe = user;
    const Surfel *own = memo_get(keyframe->surfels, key);
    FilteredSurfel *filtered = value;
    if (!own->site.found)
        return;
    filtered->surfel = own;
    Lattice lattice = traced_lattice(keyframe->traced, key->piece, key->level);
    SurfelPaths sums[MOST_LAYERS] = {0};
    double open = 0, total = 0;
    for (int k = 0; k < 9; k++) {
        NodeKey near = *key;
        int u = (key->face / 2 + 1) % 3, v = (key->face / 2 + 2) % 3;
        near.at[u] += k % 3 - 1;
        near.at[v] += k / 3 - 1;
        if (near.at[u] < 0 || near.at[u] > lattice.cells[u] || near.at[v] < 0 ||
            near.at[v] > lattice.cells[v])
            continue;
        const Surfel *other = memo_get(keyframe->surfels, &near);
        double weight = other == own ? own->weight : likeness(own, other, lattice.cell);
        open += weight * other->open;
        total += weight;
        for (int layer = 0; layer < keyframe->layer_count; layer++) {
            add_to(sums[layer].near, vec_from(other->layers[layer].near), weight);
            add_to(sums[layer].far, vec_from(other->layers[layer].far), weight);
            add_to(sums[layer].lean, vec_from(other->layers[layer].lean), weight);
        }
    }
    // With few near hits to go by, what is near is taken to be a third as bright as the rest.
    double prior = 0.002 * total;
    for (int layer = 0; layer < keyframe->layer_count; layer++) {
        LayerLight *light = &filtered->layers[layer];
        Vec3 glow = layer ? (Vec3){0, 0, 0} : vec_from(own->glow),
             far = vec_scale(vec_from(sums[layer].far), 1 / open);
        Vec3 near = vec_scale(vec_add(vec_from(sums[layer].near), vec_scale(far, prior / 3)),
                              1 / (total - open + prior));
        scene_vector(light->far, vec_add(far, glow));
        scene_vector(light->near, vec_add(near, glow));
        double all = luminance(vec_add(vec_from(sums[layer].near), vec_from(sums[layer].far)));
        // Exact where radiance is linear in the direction.
        if (all > 0)
            add_to(light->lean, vec_from(sums[layer].lean),
                   8.0 / 3 * luminance(vec_lerp(near, far, own->open)) / all);
    }
}
