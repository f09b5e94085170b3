// A camera or a shadow-casting light in floats: projection matrices and frustum culling.
#pragma once

#include "core/math/transform.h"

#include <stdbool.h>

// Metres. A perspective camera sees nothing nearer.
#define CAMERA_NEAR 0.005

typedef struct {
    Vec3 eye, right, up, forward;
    bool parallel;             // an orthographic view, which also sees what is behind the eye
    double scale;              // pixels to the metre: at a depth of 1 m, unless parallel
    double centre_x, centre_y; // where `forward` lands, in pixels from the top left
    int width, height;
} Camera;

// Four columns. It takes a point to (x w, y w, inverse depth w, w), with x and y in pixels. Inverse
// depth is linear across the picture: 1 / depth in perspective, and -depth in a parallel view.
typedef struct {
    float columns[4][4];
} Matrix;

// A camera's matrices, for points measured from its eye, so that floats serve far from the origin.
typedef struct {
    Vec3 eye;
    Matrix to_picture;
    float frustum[6][4];
} Projection;

Projection camera_projection(const Camera *camera);

// Gives the matrix from a placed thing's own frame to the picture. Returns false instead when its
// box, of half-extents `reach`, is out of sight.
bool projection_place(const Projection *projection, const Transform *placement, Vec3 reach,
                      Matrix *to_picture);
