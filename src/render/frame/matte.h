// Mattes: some pieces drawn alone, so that nothing covers or crops them.
#pragma once

#include "render/frame/renderer.h"

// The buffers for one thread.
typedef struct Matte Matte;

Matte *matte_create(RenderContext *context);
void matte_destroy(Matte *matte);
// Chooses the meshes that the calls below use: those that `frame` is drawn with.
void matte_use_meshes(Matte *matte, int frame);

// In all of these, `pieces` has a flag for each piece, and each pose is seen through its own view.

// The centroids of the pieces in two poses that share a view, in the render context's pixels. They
// may lie outside the picture. False when the pieces cover nothing in front of the camera.
bool matte_centroids(Matte *matte, const bool *pieces, const Pose *const poses[2], Vec3 found[2]);
// The height of their highest point, in metres.
double matte_top(const Matte *matte, const bool *pieces, const Pose *pose);
// Whether the middle of any of them lies in the picture.
bool matte_is_framed(const Matte *matte, const bool *pieces, const Pose *pose);
// Sets the flag of each of the render context's pixels that they cover, and returns how many.
int matte_cover(Matte *matte, const bool *pieces, const Pose *pose, bool *covered);
