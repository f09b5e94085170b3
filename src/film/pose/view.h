// A camera at one moment, in doubles: for measuring, and as the source of the float matrices.
#pragma once

#include "film/model/film.h"

typedef struct {
    Vec3 eye;
    Vec3 right, up, forward; // unit vectors; steady when the camera looks straight down
    double focal;            // 1 / tan(fov / 2): the focal length in half picture heights
} View;

// Pixels from the top left; the first pixel's centre is (0.5, 0.5).
typedef struct {
    double x, y;
    double depth; // metres along `forward`. At 0 or less, x and y mean nothing.
} ScreenPoint;

typedef struct {
    double aperture, focus; // metres: its diameter, and the depth that is sharp
    double gain;            // that the exposure multiplies light by
} Lens;

View view_of_shot(const Shot *shot, double time);
View view_of_frame(const Film *film, int frame);
bool view_equal(View a, View b);
Lens lens_of_shot(const Shot *shot, double time);
ScreenPoint view_project(const View *view, int width, int height, Vec3 point);
// Whether the point is in front of the camera and inside the picture.
bool view_contains(const View *view, int width, int height, Vec3 point);
// The direction from the eye through a place on the screen, with depth 1.
Vec3 view_ray(const View *view, int width, int height, double x, double y);
