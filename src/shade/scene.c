#include "shade/scene.h"

#include "math/exact.h"
#include "shade/sky.h"

// The share of a spot's angle that is at full strength.
static const double SPOT_CORE = 0.6;

static void set_vector(float out[3], Vec3 v) {
    out[0] = (float)v.x;
    out[1] = (float)v.y;
    out[2] = (float)v.z;
}

static Vec3 color_vector(Color color) {
    return (Vec3){color.r, color.g, color.b};
}

void scene_rows(float rows[3][4], const Transform *transform, Vec3 eye) {
    const Vec3 columns[4] = {transform->x, transform->y, transform->z,
                             transform_point(transform, eye)};
    for (int k = 0; k < 4; k++) {
        rows[0][k] = (float)columns[k].x;
        rows[1][k] = (float)columns[k].y;
        rows[2][k] = (float)columns[k].z;
    }
}

void scene_set_camera(Scene *scene, const Camera *camera) {
    Transform rays = {.x = vec_scale(camera->right, 1 / camera->scale),
                      .y = vec_scale(camera->up, -1 / camera->scale),
                      .origin = camera->forward};
    scene_rows(scene->to_ray, &rays, (Vec3){-camera->centre_x, -camera->centre_y, 0});
    scene->eye = camera->eye;
    scene->pixel_size = (float)(1 / camera->scale);
}

// The same gradient as sky_color(), in doubles.
static Vec3 sky_at(const Sky *sky, double height) {
    double bend = height > 0 ? SKY_BEND_UP : SKY_BEND_DOWN, away = fabs(height);
    return vec_lerp(color_vector(sky->horizon), color_vector(height > 0 ? sky->top : sky->ground),
                    away * (1 + bend) / (away + bend));
}

// Sums the sky, band by band, as it falls on surfaces that face up, down and sideways, and passes
// a parabola through the three.
Dome dome_make(const Sky *sky) {
    enum { BANDS = 512 };
    Vec3 up = {0, 0, 0}, down = up, side = up;
    for (int band = 0; band < BANDS; band++) {
        double height = (2 * band + 1.0) / BANDS - 1;
        Vec3 light = vec_scale(sky_at(sky, height), sky->light * 2 / BANDS);
        up = vec_add(up, vec_scale(light, 2 * fmax(height, 0)));
        down = vec_add(down, vec_scale(light, 2 * fmax(-height, 0)));
        side = vec_add(side, vec_scale(light, 2 / PI * sqrt(1 - height * height)));
    }
    Dome dome = {.light = (float)sky->light};
    set_vector(dome.top, color_vector(sky->top));
    set_vector(dome.horizon, color_vector(sky->horizon));
    set_vector(dome.ground, color_vector(sky->ground));
    set_vector(dome.ambient[0], side);
    set_vector(dome.ambient[1], vec_scale(vec_sub(up, down), 0.5));
    set_vector(dome.ambient[2], vec_sub(vec_lerp(up, down, 0.5), side));
    return dome;
}

Vec3 light_beam(const Light *light, double time) {
    Vec3 beam = vec_sub(curve3_at(&light->target, time), curve3_at(&light->at, time));
    return vec_length(beam) > 0 ? vec_unit(beam) : (Vec3){0, -1, 0};
}

Source source_make(const Light *light, double time, Vec3 eye) {
    double edge = exact_sincos_degrees(light->cone / 2).cos;
    double core = exact_sincos_degrees(light->cone / 2 * SPOT_CORE).cos;
    Source source = {light->kind, .cone_edge = (float)edge,
                     .cone_gain = (float)(1 / (core - edge))};
    set_vector(source.at, vec_sub(curve3_at(&light->at, time), eye));
    set_vector(source.back, vec_scale(light_beam(light, time), -1));
    set_vector(source.color,
               vec_scale(color_vector(light->color), fmax(curve_at(light->power, time), 0)));
    return source;
}
