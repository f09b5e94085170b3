#include "llvmpipe/shaded.h"

#include "common/harness.h"
#include "core/base/memory.h"
#include "llvmpipe/programs.h"
#include "render/frame/lighting.h"

#include <stdlib.h>
#include <string.h>

const char *const VARIANT_NAMES[VARIANT_COUNT] = {"plain multisampling", "shaded once, near first",
                                                  "shaded once, depth first"};

// As `look` in material.glsl.
typedef struct {
    float to_grain[3][4];
    float color[3], figure;
    float grain_axis[3], grain_scale;
    float under[3], roughness;
    float slack, standoff, tag, unused;
} PieceLook;

struct Shaded {
    // Dowel's own account of the frame.
    Frame frame;
    Pose *pose;
    Lighting *lighting;
    Scene scene;
    Camera camera;

    Geometry geometry;
    Atlas *atlas;
    Programs programs;
    GlTarget samples, tags, centres, resolved;
    uint8_t *picture;
};

static void light_frame(Shaded *shaded, RenderContext *context, int frame) {
    const Film *film = context->film;
    shaded->pose = pose_create(film);
    pose_evaluate(shaded->pose, film_time(film, frame));
    shaded->frame = (Frame){.context = context,
                            .take = take_hold(context, frame),
                            .pose = shaded->pose,
                            .raster = raster_create(),
                            .draws = memory_alloc((size_t)film->piece_count, sizeof(Draw))};
    shaded->camera = context_camera(context, &shaded->pose->view);
    scene_set_camera(&shaded->scene, &shaded->camera);
    shaded->lighting = lighting_create(context);
    Pass pass = pass_make(context, frame, 0);
    lighting_update(shaded->lighting, &shaded->frame, &pass, &shaded->scene);
    if (shaded->scene.source_count > ATLAS_LIGHTS)
        bench_fail("the peer takes at most %d lights", ATLAS_LIGHTS);
}

Shaded *shaded_create(RenderContext *context, int frame) {
    const Film *film = context->film;
    Shaded *shaded = memory_alloc(1, sizeof *shaded);
    light_frame(shaded, context, frame);
    shaded->geometry = geometry_create(shaded->frame.take, film->piece_count);
    Pose *before = pose_create(film);
    pose_evaluate(before, film_time(film, frame - 1));
    shaded->atlas = atlas_create(&shaded->scene, &shaded->geometry, shaded->pose, before);
    pose_destroy(before);
    shaded->programs = programs_create(&shaded->scene, shaded->pose, shaded->atlas);
    shaded->samples = target_create(film->width, film->height, MOST_SAMPLES, GL_RGBA8);
    shaded->tags = target_create(film->width, film->height, MOST_SAMPLES, GL_R8);
    shaded->centres = target_create(film->width, film->height, 0, GL_RGBA8);
    texture_bind(4, shaded->centres.color, GL_NEAREST);
    glBindTextureUnit(5, shaded->tags.color);
    shaded->resolved = target_create(film->width, film->height, 0, GL_RGBA8);
    shaded->picture = memory_alloc((size_t)film->width * (size_t)film->height, 4);
    return shaded;
}

void shaded_destroy(Shaded *shaded) {
    free(shaded->picture);
    target_destroy(&shaded->resolved);
    target_destroy(&shaded->centres);
    target_destroy(&shaded->tags);
    target_destroy(&shaded->samples);
    programs_destroy(&shaded->programs);
    atlas_destroy(shaded->atlas);
    geometry_destroy(&shaded->geometry);
    lighting_destroy(shaded->lighting);
    free(shaded->frame.draws);
    raster_destroy(shaded->frame.raster);
    cache_release(shaded->frame.context->caches.takes, shaded->frame.take);
    pose_destroy(shaded->pose);
    free(shaded);
}

const Atlas *shaded_atlas(const Shaded *shaded) {
    return shaded->atlas;
}

// Eight bits that tell a piece from its neighbours, and from the sky's 0.
static float tag_of(int piece) {
    return (float)(piece % 255 + 1) / 255;
}

static void draw_piece(const Shaded *shaded, const Placed *placed) {
    const MaterialInstance *instance = &shaded->frame.context->instances[placed->piece];
    const Material *material = instance->material;
    Transform placement = shaded->pose->pieces[placed->piece];
    Surface surface = surface_make(instance, &placement, shaded->scene.eye, NULL, NULL,
                                   shaded->frame.take->meshes[placed->piece]->slack);
    PieceLook look = {
        .figure = (float)material->figure,
        .grain_scale = surface.grain_scale,
        .under = {(float)material->under.r, (float)material->under.g, (float)material->under.b},
        .roughness = (float)(0.08 + 0.62 * (1 - material->gloss) * (1 - material->gloss)),
        .slack = surface.slack,
        .standoff = 0.2F,
        .tag = tag_of(placed->piece)};
    memcpy(look.to_grain, surface.to_grain, sizeof look.to_grain);
    memcpy(look.color, surface.color, sizeof look.color);
    memcpy(look.grain_axis, surface.grain_axis, sizeof look.grain_axis);
    float to_eye[3][4];
    placement.origin = vec_sub(placement.origin, shaded->scene.eye);
    scene_rows(to_eye, &placement, (Vec3){0, 0, 0});
    glUseProgram(shaded->programs.surfaces[instance->kind]);
    glUniformMatrix3x4fv(UNIFORM_TO_EYE, 1, GL_FALSE, (const float *)to_eye);
    glUniform4fv(UNIFORM_LOOK, sizeof look / sizeof(float[4]), (const float *)&look);
    glUniform1i(UNIFORM_SEED, surface.seed);
    geometry_draw(&shaded->geometry, VERTICES_WITH_NORMALS, placed);
}

static void draw_surfaces(const Shaded *shaded, const GlTarget *target, bool depth_first) {
    const Geometry *geometry = &shaded->geometry;
    target_begin(target);
    if (depth_first) {
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        geometry_draw_depth(geometry);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    }
    glDepthFunc(GL_GEQUAL);
    glBindVertexArray(geometry->arrays[VERTICES_WITH_NORMALS]);
    for (int k = 0; k < geometry->placed_count; k++)
        draw_piece(shaded, &geometry->placed[k]);
    glUseProgram(shaded->programs.sky);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDepthFunc(GL_GREATER);
}

static void resolve_by_tags(const Shaded *shaded) {
    const Geometry *geometry = &shaded->geometry;
    target_begin(&shaded->tags);
    glClear(GL_COLOR_BUFFER_BIT);
    glUseProgram(shaded->programs.tags);
    glBindVertexArray(geometry->arrays[VERTICES_BARE]);
    for (int k = 0; k < geometry->placed_count; k++) {
        glUniform1f(UNIFORM_TAG, tag_of(geometry->placed[k].piece));
        geometry_draw(geometry, VERTICES_BARE, &geometry->placed[k]);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, shaded->resolved.frame);
    glDisable(GL_DEPTH_TEST);
    glUseProgram(shaded->programs.resolve);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEnable(GL_DEPTH_TEST);
}

const uint8_t *shaded_draw(Shaded *shaded, Variant variant, bool fresh) {
    Geometry *geometry = &shaded->geometry;
    int width = shaded->camera.width, height = shaded->camera.height;
    atlas_draw(shaded->atlas, geometry, shaded->pose, fresh);
    geometry_cull(geometry, shaded->pose, &shaded->camera,
                  (Casters){0, shaded->pose->film->piece_count});
    geometry_sort_near_first(geometry);
    if (variant == VARIANT_MULTISAMPLED) {
        draw_surfaces(shaded, &shaded->samples, false);
        glBlitNamedFramebuffer(shaded->samples.frame, shaded->resolved.frame, 0, 0, width, height,
                               0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    } else {
        draw_surfaces(shaded, &shaded->centres, variant == VARIANT_DEPTH_FIRST);
        resolve_by_tags(shaded);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, shaded->resolved.frame);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, shaded->picture);
    gl_check("drawing a shaded frame");
    return shaded->picture;
}
