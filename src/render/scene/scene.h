// All that shading needs to know of one frame, in floats. Positions are in the world's axes but
// measured from the camera's eye, which keeps floats exact enough anywhere in the world.
#pragma once

#include "core/base/limits.h"
#include "core/math/camera.h"
#include "core/math/transform.h"
#include "film/model/look.h"
#include "render/scene/shadow.h"
#include "render/scene/sky_dome.h"

#include <stdint.h>

// The tone curve shows exposed light up to the knee as it is, and bends smoothly toward white above
// it. The headroom lets it reach white at a light of 7, not at infinity.
#define TONE_KNEE 0.45F
#define TONE_HEADROOM 0.6F

// The share of its sheen that a GGX surface loses to masking, for each unit of its alpha.
#define SHEEN_MASKING 0.55F

// How one piece looks, and where it is. Each matrix is three rows.
typedef struct {
    MaterialKind kind;
    float color[3];
    // Twelve floats a triangle: the matrix from a point of the solid to the normal there.
    const float *normals;
    float slack;          // metres that its mesh may lie inside the true surface
    float to_solid[3][4]; // from a position
    float to_world[3][4]; // from a direction in the solid
    // From a position to the pattern, in metres at life size: x runs along the grain, and y and z
    // are measured from the heart of the log that the piece was cut from.
    float to_grain[3][4];
    float grain_axis[3]; // the pattern's x, as a unit vector
    float grain_scale;   // of `to_grain`; 0 when the surface is plain
    int32_t seed;
    const struct MaterialInstance *instance;
    const float *edges;     // a FacetEdges for each triangle of a carved piece, or NULL
    float from_world[3][4]; // the inverse of `to_world`
    float solid_scale;      // of `to_solid`
    const Mark *marks;      // as they are posed; NULL for its part's own
    bool convex;
    bool glossy;         // enough to mirror its surroundings
    const float *colors; // four floats a triangle, which multiply `color`; or NULL
} Surface;

typedef struct {
    LightKind kind;
    float at[3];
    float back[3];              // the unit vector against its beam
    float color[3];             // with its power
    float cone_edge, cone_gain; // a spot fades in as (cosine - edge) × gain goes from 0 to 1
    float radius;               // metres; for a sun, the tangent of half its angle
    const Shadow *shadow;       // NULL for none
    bool traced;                // it has shadows, by rays
} LightSource;

typedef struct {
    Vec3 eye;
    float to_ray[3][4];      // from a pixel (x, y, 0) to the position seen there at depth 1
    float pixel_size;        // at depth 1
    InverseDepthRange sharp; // outside it, the lens will blur each pixel into its neighbours
    float gain;              // that the exposure will multiply light by
    // An id is 1 + the index of a surface, followed by so many bits that number its triangle.
    int triangle_bits;
    const Surface *surfaces;
    LightSource sources[LIMIT_LIGHTS];
    int source_count;
    SkyDome dome;
    const struct FrameLight *soft_light;
    bool wide;           // runs are lit by the wide kernels
    bool every_fragment; // has its own soft light and shadows, which are not interpolated
    bool rough_shadows;  // filtered over 2 × 2 texels, not 4 × 4
    const struct TracedPass *traced; // in `master`; otherwise NULL
} Scene;

void scene_set_camera(Scene *scene, const Camera *camera);

// A light at one moment.
typedef struct {
    LightKind kind;
    Vec3 at, beam; // the beam is a unit vector: straight down when it has no direction
    Vec3 color;    // with its power
    double cone;   // degrees
    double radius; // as in LightSource
} Lamp;

#define SPOT_CORE 0.6 // the share of a spot's angle that is at full strength

Lamp lamp_at(const Light *light, double time);
// Without a shadow.
LightSource source_make(const Lamp *lamp, Vec3 eye);

static inline void scene_vector(float out[3], Vec3 v) {
    out[0] = (float)v.x;
    out[1] = (float)v.y;
    out[2] = (float)v.z;
}

// Rows that take a position measured from `eye` through `transform`, which starts from the world.
void scene_rows(float rows[3][4], const Transform *transform, Vec3 eye);
