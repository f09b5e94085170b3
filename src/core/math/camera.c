#include "core/math/camera.h"

// cglm's vector paths sum in another order, and so give other bits, from one CPU to the next.
// It chooses them by these macros.
#undef __SSE__
#undef __SSE2__
#undef __SSE3__
#undef __SSE4_1__
#undef __SSE4_2__
#undef __AVX__
#undef __ARM_NEON
#undef __ARM_NEON_FP
#include <cglm/box.h>
#include <cglm/cam.h>
#include <cglm/frustum.h>
#include <cglm/mat4.h>
#include <string.h>

#ifdef CGLM_SIMD
#error "cglm must be compiled without its vector paths"
#endif

static void set_column(vec4 column, Vec3 v, float last) {
    glm_vec4_copy((vec4){(float)v.x, (float)v.y, (float)v.z, last}, column);
}

static void view_matrix(const Camera *camera, mat4 view) {
    set_column(view[0], camera->right, 0);
    set_column(view[1], camera->up, 0);
    set_column(view[2], vec_scale(camera->forward, -1), 0);
    set_column(view[3], (Vec3){0, 0, 0}, 1);
    glm_mat4_transpose(view);
}

// To OpenGL's clip space. The far plane is never used.
static void lens_matrix(const Camera *camera, mat4 lens) {
    double pixel = (camera->parallel ? 1 : CAMERA_NEAR) / camera->scale;
    float left = (float)(-camera->centre_x * pixel), top = (float)(camera->centre_y * pixel);
    float right = (float)((camera->width - camera->centre_x) * pixel);
    float bottom = (float)((camera->centre_y - camera->height) * pixel);
    if (camera->parallel)
        glm_ortho(left, right, bottom, top, 0, 1, lens);
    else
        glm_frustum(left, right, bottom, top, (float)CAMERA_NEAR, 1, lens);
}

// As the lens, but to pixels and inverse depth.
static void picture_matrix(const Camera *camera, mat4 picture) {
    glm_mat4_zero(picture);
    picture[0][0] = (float)camera->scale;
    picture[1][1] = (float)-camera->scale;
    int w_column = camera->parallel ? 3 : 2;
    float w = camera->parallel ? 1 : -1;
    picture[w_column][0] = w * (float)camera->centre_x;
    picture[w_column][1] = w * (float)camera->centre_y;
    picture[w_column][3] = w;
    picture[camera->parallel ? 2 : 3][2] = 1;
}

Projection camera_projection(const Camera *camera) {
    mat4 view, lens, product;
    vec4 planes[6];
    Projection projection = {.eye = camera->eye};
    view_matrix(camera, view);
    lens_matrix(camera, lens);
    glm_mat4_mul(lens, view, product);
    glm_frustum_planes(product, planes);
    glm_vec4_zero(planes[GLM_FAR]);
    if (camera->parallel)
        glm_vec4_zero(planes[GLM_NEAR]);
    memcpy(projection.frustum, planes, sizeof planes);
    picture_matrix(camera, lens);
    glm_mat4_mul(lens, view, product);
    memcpy(projection.to_picture.columns, product, sizeof product);
    return projection;
}

bool projection_place(const Projection *projection, const Transform *placement, Vec3 reach,
                      Matrix *to_picture) {
    mat4 model, picture, product;
    set_column(model[0], placement->x, 0);
    set_column(model[1], placement->y, 0);
    set_column(model[2], placement->z, 0);
    set_column(model[3], vec_sub(placement->origin, projection->eye), 1);

    vec4 planes[6];
    vec3 box[2] = {{0}, {(float)reach.x, (float)reach.y, (float)reach.z}}, bounds[2];
    glm_vec3_negate_to(box[1], box[0]);
    glm_aabb_transform(box, model, bounds);
    memcpy(planes, projection->frustum, sizeof planes);
    if (!glm_aabb_frustum(bounds, planes))
        return false;

    memcpy(picture, projection->to_picture.columns, sizeof picture);
    glm_mat4_mul(picture, model, product);
    memcpy(to_picture->columns, product, sizeof product);
    return true;
}
