#include "film/pose/pose.h"

#include "core/math/exact.h"

View view_of_shot(const Shot *shot, double time) {
    View view = {.eye = curve3_at(&shot->at, time)};
    view.forward = vec_unit(vec_sub(curve3_at(&shot->target, time), view.eye));
    if (vec_length(view.forward) == 0)
        view.forward = (Vec3){0, 0, -1};
    // Straight up or down, "level" names no direction, and rounding must not be left to pick one.
    Vec3 level = vec_cross(view.forward, (Vec3){0, 1, 0});
    if (vec_length(level) < 1e-6)
        level = vec_sub((Vec3){1, 0, 0}, vec_scale(view.forward, view.forward.x));
    view.right = vec_unit(level);
    view.up = vec_cross(view.right, view.forward);
    SinCos half = exact_sincos_degrees(clamp(curve_at(shot->fov, time), 0.01, 179) / 2);
    view.focal = half.cos / half.sin;
    return view;
}

View view_of_frame(const Film *film, int frame) {
    return view_of_shot(&film->shots[film_shot(film, frame)], film_time(film, frame));
}

bool view_equal(View a, View b) {
    return vec_distance(a.eye, b.eye) == 0 && vec_distance(a.forward, b.forward) == 0 &&
           a.focal == b.focal;
}

Lens lens_of_shot(const Shot *shot, double time) {
    double focus = shot->focus.count
                       ? curve_at(shot->focus, time)
                       : vec_distance(curve3_at(&shot->at, time), curve3_at(&shot->target, time));
    double stops = clamp(curve_at(shot->exposure, time), -MOST_STOPS, MOST_STOPS);
    return (Lens){fmax(curve_at(shot->aperture, time), 0), fmax(focus, NEAREST_FOCUS),
                  exact_pow(2, stops)};
}

ScreenPoint view_project(const View *view, int width, int height, Vec3 point) {
    Vec3 ray = vec_sub(point, view->eye);
    double depth = vec_dot(ray, view->forward);
    double pixels_per_metre = view->focal * height / 2 / depth;
    return (ScreenPoint){width / 2.0 + vec_dot(ray, view->right) * pixels_per_metre,
                         height / 2.0 - vec_dot(ray, view->up) * pixels_per_metre, depth};
}

bool view_contains(const View *view, int width, int height, Vec3 point) {
    ScreenPoint at = view_project(view, width, height, point);
    return at.depth > 0 && at.x >= 0 && at.x < width && at.y >= 0 && at.y < height;
}

Vec3 view_ray(const View *view, int width, int height, double x, double y) {
    double metres_per_pixel = 2 / (view->focal * height);
    return vec_add(view->forward,
                   vec_add(vec_scale(view->right, (x - width / 2.0) * metres_per_pixel),
                           vec_scale(view->up, (height / 2.0 - y) * metres_per_pixel)));
}
