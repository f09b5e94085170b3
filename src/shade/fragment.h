// What the shading kernels pass to one another. Only a *_kernel.c of shade/ may include this.
#pragma once

#include "math/lanes.h"
#include "shade/scene.h"
#include "shade/span.h"

// Each stage works through a run of up to this many eights before the next stage starts. One eight
// at a time would leave the processor waiting on a single long chain of results.
enum { RUN_LENGTH = 16 };

// Eight places where one piece, or the sky, is seen.
typedef struct {
    F8 x, y; // pixels
    F8 nearness;
    I8 id;
} Fragments;

// The same places on the piece.
typedef struct {
    V8 position;
    V8 normal, to_eye; // unit vectors
    F8 facing;         // normal · to_eye, held above 0
    F8 pixel_size;     // metres, square to the view
    I8 triangle;
} Hits;

// How they answer to light.
typedef struct {
    V8 diffuse;
    V8 normal;    // with the material's relief
    F8 roughness; // GGX's alpha
    V8 tint;      // of reflections
    float mirror; // the share reflected when seen head on
} Finish;

// Each of these takes arrays of `count`, all from one piece.

// The light that reaches the eye. `owner` is 1 + the index of the surface, or 0 for the sky.
void KERNEL(light_fragments)(const Scene *scene, int owner, const Fragments *fragments, int count,
                             V8 *light);
// Not for a glow, which does not answer to light.
void KERNEL(material_finish)(const Surface *surface, const Hits *hits, int count, Finish *finish);
// The light that a glow sends out.
void KERNEL(material_glow)(const Surface *surface, const Hits *hits, int count, V8 *light);
// True only if the set hides the source from all of `span`. It is a quick test, and misses some.
bool KERNEL(shadow_hides)(const Source *source, const Span *span, float slack, bool rough);
// Scales `strength` by the share of the source that is in sight.
void KERNEL(shadow_apply)(const Source *source, const Hits *hits, int count, float slack,
                          bool rough, F8 *strength);
// The soft light of the sky and the set that falls at the hits on a plane facing each unit `way`.
void KERNEL(ambient_light)(const Scene *scene, int piece, const Hits *hits, const V8 *ways,
                           int count, V8 *light);
// The share of that light which near pieces, other than `piece` itself, let through.
void KERNEL(occlusion_find)(const Occluders *occluders, int piece, const Hits *hits, int count,
                            F8 *open);
