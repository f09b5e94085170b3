// Global illumination: path-traced light, cached at surfels and probes.
#pragma once

#include "render/context/context.h"
#include "render/gi/lattice.h"
#include "render/scene/scene.h"
#include "render/trace/trace.h"

// The sky, the glows and all steady lights are layer 0. A keyed light has a layer of its own, which
// is traced in white and tinted in each frame.
enum { MOST_LAYERS = LIMIT_LIGHTS + 1 };

static inline double luminance(Vec3 color) {
    return (color.x + color.y + color.z) / 3;
}

static inline Vec3 vec_from(const float v[3]) {
    return (Vec3){v[0], v[1], v[2]};
}

static inline double height_over(const float plane[4], Vec3 point) {
    return vec_dot(vec_from(plane), point) + plane[3];
}

static inline Vec3 along_surface(Vec3 way, Vec3 normal) {
    return vec_sub(way, vec_scale(normal, vec_dot(way, normal)));
}

// keyframe_plan.c: The frames at which light is traced. Between two of those it is blended, by how
// far things have changed. An edit moves only the keyframes near it.

// Where a frame lies among the keyframes.
typedef struct {
    int keyframe; // the last that is not after it
    double share; // of the way from that one to the next
} KeyframeBlend;

typedef struct {
    // By piece: the set, and all of any actor that has a piece like a door or a wall. The rest are
    // puppets, which are followed frame by frame as occluders.
    bool *scenery;
    bool has_actors; // among the scenery
    int *puppets;    // their pieces, by actor and then largest first
    int puppet_count;
    KeyframeBlend *between; // for each frame
    int *frames;            // rising, from 0
    int count;
} KeyframePlan;

KeyframePlan *keyframe_plan_create(const RenderContext *context);
void keyframe_plan_destroy(KeyframePlan *plan);

// traced_pieces.c: The pieces as rays meet them. Their meshes depend on no camera.
enum { SAMPLE_COUNT = 4096 };

// A point of Sobol's sequence, whose second coordinate is a turn.
typedef struct {
    double share, cos, sin;
} PathSample;

typedef struct {
    Vec3 color; // its albedo, or a glow's radiance head on. A mesh's own colours multiply it
    bool glows, convex;
    double scale;    // metres in one of its solid's units
    double lift;     // metres off its surface that a ray starts at
    float widths[3]; // metres across its narrower way, of the side that faces along each axis
    int top_level;   // whose lattice has one node
} TracedPiece;

typedef struct {
    Take *meshes;
    MeshTree *owned;        // one for each of the meshes' own
    const MeshTree **trees; // by piece
    TracedPiece *pieces;
    PathSample samples[SAMPLE_COUNT];
} TracedPieces;

// Release them from the context's `traced`.
const TracedPieces *traced_pieces_hold(RenderContext *context);

typedef enum { SOLID_SCENERY, GLOWING_SCENERY, SOLID_PUPPETS } PieceChoice;

// Of those pieces that are shown. With no `scenery` flags, every piece is scenery.
RayScene traced_scene_build(const TracedPieces *traced, const Pose *pose, const bool *scenery,
                            PieceChoice choice);

static inline Lattice traced_lattice(const TracedPieces *traced, int piece, int level) {
    return lattice_make(&traced->trees[piece]->bounds, traced->pieces[piece].scale, level);
}

static inline Vec3 traced_color(const TracedPieces *traced, int piece, int triangle) {
    const Mesh *mesh = traced->trees[piece]->mesh;
    Vec3 color = traced->pieces[piece].color;
    return mesh->colors ? vec_times(color, vec_from(mesh->colors[triangle])) : color;
}

// keyframe.c: The scene at one moment, with the light that has so far been traced in it. All of
// that is a pure function of the moment and a node, so it is traced only when a picture asks for
// it.
typedef struct {
    Vec3 at;
    LightSource source; // with `at` as its origin
    int layer;
    bool shadows;
} PathSource;

// A point of a glow, in the world. Such points are spread in proportion to flux.
typedef struct {
    Vec3 at;
    float normal[3], radiance[3];
} GlowPoint;

enum { GLOW_POINTS = 1024 };

// How finely a quality samples the light.
typedef struct {
    double cells;     // at least so many span the picture's height,
    int least_pixels; // unless the widest would have fewer pixels than this
    int surfel_paths, probe_paths;
} Sampling;

typedef struct {
    const TracedPieces *traced;
    Sampling sampling;
    bool scalar;
    Cache *traced_cache;   // that it holds `traced` from
    Transform *placements; // by piece
    bool *hidden;
    int set_count;
    RayScene solids, glows;
    RayCast *cast;
    RayBlocked *blocked;
    SkyDome dome;
    PathSource sources[LIMIT_LIGHTS];
    int source_count, layer_count;
    GlowPoint *glow_points; // NULL when nothing glows
    double glow_flux;       // of them all: luminance times area
    NodeMemo *surfels, *filtered, *sites, *probes;
} Keyframe;

// Rays meet the pieces that are `wanted`, or all of them when that is NULL. Keyframes of another
// `epoch` share nothing with it. Release it from the context's `keyframes`.
const Keyframe *keyframe_hold(RenderContext *context, const bool *wanted, double time, int epoch);
Sampling sampling_of(const RenderOptions *options);
// A light's colour times its power and its bounce.
Vec3 bounced_color(const Light *light, double time);
// Fills in the colour of each layer.
void layers_tint(const Look *look, double time, Vec3 tints[MOST_LAYERS]);
// Of the lights and the sky as a keyframe at `time` has them, mixed for the time `mixed_for`.
void layers_digest(Digest *digest, const Look *look, double time, double mixed_for);

// Of where the actors that are `scenery` stand; all of them, when that is NULL.
void scenery_digest(Digest *digest, const Pose *pose, const bool *scenery);

// path_kernel.c: Path tracing (Kajiya 1986) of diffuse surfaces, without the first hit's own lamps.
typedef struct {
    Vec3 way;
    RayHit hit;               // the first; at an infinite distance for none
    Vec3 layers[MOST_LAYERS]; // the radiance from that way
    // A second sample, aimed at the glows, for layer 0. The two are weighted to be added.
    TraceRay to_glow;
    Vec3 glow;
    // The part of layer 0 that comes straight from a glow, and how far away that is.
    Vec3 seen_glow;
    double glow_distance;
} LightPath;

// The path numbered `index`, spread by the cosine about `normal`, or evenly if that is NULL.
typedef void TracePath(const Keyframe *keyframe, Vec3 origin, const Vec3 *normal, int index,
                       LightPath *path);
// The light of a source at a point, before any shadow, with the ray toward it.
static inline double source_ray(const PathSource *light, Vec3 origin, TraceRay *ray) {
    const LightSource *source = &light->source;
    if (source->kind == LIGHT_SUN) {
        *ray = (TraceRay){origin, vec_from(source->back), INFINITY};
        return 1;
    }
    Vec3 offset = vec_sub(light->at, origin);
    double distance = vec_length(offset),
           nearest = distance > source->radius ? distance : source->radius;
    *ray = (TraceRay){origin, vec_scale(offset, 1 / (distance + 1e-30)), distance};
    double inside =
        (vec_dot(ray->way, vec_from(source->back)) - source->cone_edge) * source->cone_gain;
    return (source->kind == LIGHT_SPOT ? smoothstep(inside) : 1) / (nearest * nearest + 1e-6);
}

KERNEL_DECLARE(TracePath, trace_path);

// The light that the sky gives from one direction.
typedef Vec3 SkyRadiance(const SkyDome *dome, Vec3 way);

KERNEL_DECLARE(SkyRadiance, sky_radiance);

// A unit vector at a sample's turn about `normal`, with the given sine and cosine from it. The
// basis is that of Duff et al. (2017).
static inline Vec3 way_about(Vec3 normal, const PathSample *sample, double sine, double cosine) {
    // It turns over at a tilt that no wall or floor is likely to have.
    double sign = normal.z < -0.3 ? -1 : 1, a = -1 / (sign + normal.z), b = normal.x * normal.y * a;
    Vec3 right = {1 + sign * normal.x * normal.x * a, sign * b, -sign * normal.x};
    Vec3 up = {b, sign + normal.y * normal.y * a, -normal.y};
    return vec_add(vec_add(vec_scale(right, sine * sample->cos), vec_scale(up, sine * sample->sin)),
                   vec_scale(normal, cosine));
}

// surfels.c: The light at the lattice nodes of scenery. A surfel is the point of a piece that is
// nearest to a node, among those that face the node's way.
typedef struct {
    Vec3 at, normal; // in the solid
    bool found;
} SurfelSite;

// The light straight from glows: the mean of its luminance, and of that times its way and distance.
typedef struct {
    float luminance, way[3], distance;
} GlowMoments;

// One layer, as means over a surfel's own paths.
typedef struct {
    float near[3], far[3];
    float lean[3]; // the luminance times the direction's part along the surface, in the world
} SurfelPaths;

typedef struct {
    SurfelSite site; // not found if it is buried
    float weight;
    float open;    // the share of its view that is not near
    float glow[3]; // from glows that are near, which no neighbour shares
    GlowMoments moments;
    int plane_count;
    float planes[NODE_PLANES][4]; // as in LightNode
    uint16_t plane_pieces[NODE_PLANES];
    SurfelPaths layers[];
} Surfel;

typedef struct {
    float near[3], far[3]; // the mean radiance of each part of its view
    float lean[3];
} LayerLight;

// A surfel's light, with its neighbours' paths as well.
typedef struct {
    const Surfel *surfel; // NULL where there is none
    LayerLight layers[];
} FilteredSurfel;

MemoFill site_fill, surfel_fill, surfel_filter;

// probes.c: The light in the open, for puppets: irradiance probes on the world's own lattices.
enum { HARMONICS = 9 };

// Radiance, as its means times 1, x, y, z, xy, yz, zx, x² - y² and 3z² - 1.
typedef struct {
    float terms[HARMONICS][3];
} Harmonics;

enum { PROBE_PLANES = 12 };

typedef struct {
    bool open; // it is not buried
    int plane_count;
    float planes[PROBE_PLANES][4]; // from a point's offset, in cells, to its height over one
    uint16_t plane_pieces[PROBE_PLANES];
    float reach; // in cells: beyond this there are surfaces with no plane
    Harmonics layers[];
} Probe;

MemoFill probe_fill;

// The keyframes on either side of a frame, and how they are mixed.
typedef struct {
    const Keyframe *keyframes[2]; // the second is NULL on a keyframe
    double share;                 // of the second
    Vec3 tints[MOST_LAYERS];
} Mixture;

// Whether the piece is elsewhere in the other keyframe, so that its planes are of no use.
bool mixture_moves(const Mixture *mixture, int piece);
// The light at a point, from probes that suit a lattice of that level.
Harmonics probes_read(const Mixture *mixture, Vec3 point, int level);
Vec3 harmonics_irradiance(const Harmonics *light, Vec3 normal);
// As a LightNode's, but times the luminance.
Vec3 harmonics_lean(const Harmonics *light, Vec3 normal);
