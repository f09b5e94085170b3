#include "render/frame/renderer.h"

#include "core/base/memory.h"
#include "render/frame/internal.h"
#include "render/frame/lighting.h"
#include "render/post/post.h"

#include <stdlib.h>

// In `master`, a material with this much gloss has its reflections traced.
static const double MIRRORING_GLOSS = 0.65;

struct Renderer {
    Frame frame;
    Pose *pose;
    Scene scene;
    Surface *surfaces;
    Lighting *lighting;
    Pass pass; // that is being drawn
    // Each picture is allocated when it is first drawn.
    PostProcess *postprocess;
    uint16_t *ids;
    float *inverse_depth;
    Reuse *color_reuse, *id_reuse;
    double share_kept;
    Renderer *outgoing; // draws the shot before, while a dissolve lasts
};

Renderer *renderer_create(RenderContext *context) {
    const Film *film = context->film;
    Renderer *renderer = memory_alloc(1, sizeof *renderer);
    renderer->pose = pose_create(film);
    renderer->frame = (Frame){context, NULL, renderer->pose, raster_create(),
                              memory_alloc((size_t)film->piece_count, sizeof(Draw))};
    renderer->surfaces = memory_alloc((size_t)film->piece_count, sizeof *renderer->surfaces);
    renderer->scene =
        (Scene){.triangle_bits = context->triangle_bits, .surfaces = renderer->surfaces};
    renderer->lighting = lighting_create(context);
    return renderer;
}

void renderer_destroy(Renderer *renderer) {
    if (!renderer)
        return;
    renderer_destroy(renderer->outgoing);
    lighting_destroy(renderer->lighting);
    cache_release(renderer->frame.context->caches.takes, renderer->frame.take);
    raster_destroy(renderer->frame.raster);
    pose_destroy(renderer->pose);
    free(renderer->frame.draws);
    free(renderer->surfaces);
    postprocess_destroy(renderer->postprocess);
    reuse_destroy(renderer->color_reuse);
    reuse_destroy(renderer->id_reuse);
    free(renderer->ids);
    free(renderer->inverse_depth);
    free(renderer);
}

const Pose *renderer_pose(const Renderer *renderer) {
    return renderer->pose;
}

double renderer_share_kept(const Renderer *renderer) {
    return renderer->share_kept;
}

// Sorts what the camera sees into the tiles that are to be drawn, and returns the number of draws.
static int bin_pieces(const Frame *frame, const Reuse *reuse, const Camera *camera,
                      int sample_reach) {
    const RenderContext *context = frame->context;
    Projection projection = camera_projection(camera);
    int count = 0;
    for (int k = 0; k < context->film->piece_count; k++) {
        int i = context->drawing_order[k];
        if (take_draw(frame->take, frame->pose, i, &projection, &frame->draws[count]) &&
            reuse_needs_piece(reuse, i))
            frame->draws[count++].first_id = (uint32_t)(i + 1) << context->triangle_bits;
    }
    raster_bin(frame->raster, frame->draws, count,
               (RasterOptions){camera->width, camera->height, sample_reach, context->options.scalar,
                               context->options.pool});
    return count;
}

static void place_surfaces(Renderer *renderer, int draw_count) {
    const Frame *frame = &renderer->frame;
    for (int k = 0; k < draw_count; k++) {
        uint32_t i = (frame->draws[k].first_id >> frame->context->triangle_bits) - 1;
        const Mesh *mesh = frame->take->meshes[i];
        renderer->surfaces[i] = surface_make(&frame->context->instances[i], &frame->pose->pieces[i],
                                             renderer->scene.eye, (const float *)mesh->normals,
                                             (const float *)mesh->edges, mesh->slack);
        renderer->surfaces[i].glossy =
            frame->context->instances[i].material->gloss >= MIRRORING_GLOSS;
        renderer->surfaces[i].convex = !mesh->hull_ends;
        renderer->surfaces[i].marks = frame->pose->marks[i];
        renderer->surfaces[i].colors = (const float *)mesh->colors;
    }
}

static void run_tiles(Renderer *renderer, const Camera *camera, PoolJob *job) {
    pool_run(renderer->frame.context->options.pool,
             raster_tiles(camera->width) * raster_tiles(camera->height), job, renderer);
}

static Rect tile_area(int width, int height, int tile) {
    int columns = raster_tiles(width);
    int left = tile % columns * TILE_SIDE, top = tile / columns * TILE_SIDE;
    return (Rect){left, top, left + TILE_SIDE < width ? left + TILE_SIDE : width,
                  top + TILE_SIDE < height ? top + TILE_SIDE : height};
}

static void draw_color_tile(void *user, int tile, int worker) {
    (void)worker;
    const Renderer *renderer = user;
    if (reuse_keeps_tile(renderer->color_reuse, tile))
        return;
    const Pass *pass = &renderer->pass;
    const Framebuffer *framebuffer = &renderer->postprocess->drawn;
    bool scalar = renderer->frame.context->options.scalar;
    Rect area = tile_area(framebuffer->width, framebuffer->height, tile);
    VisibilityTile visibility;
    TileLight light = {.nodes.sampled = NOTHING_SAMPLED};
    raster_draw_visibility(renderer->frame.raster, area.left / TILE_SIDE, area.top / TILE_SIDE,
                           &pass->pattern, &visibility);
    ShadeTile *shade = KERNEL_CHOOSE(shade_tile, scalar);
    shade(&renderer->scene, &visibility, &pass->pattern, area, 1 / (float)pass->count, &light);
    reuse_note_tile(renderer->color_reuse, tile, &visibility, pass->pattern.count, area,
                    &light.nodes.sampled);
    AccumulateTile *accumulate = KERNEL_CHOOSE(accumulate_tile, scalar);
    accumulate(&light, &visibility, pass->pattern.count, area, pass->index > 0, framebuffer);
}

static void draw_pass(Renderer *renderer) {
    Frame *frame = &renderer->frame;
    const Pass *pass = &renderer->pass;
    Camera camera = pass_pose(pass, frame->context, renderer->pose);
    scene_set_camera(&renderer->scene, &camera);
    // First, as shadows are drawn with the same raster.
    lighting_update(renderer->lighting, frame, pass, &renderer->scene);
    renderer->share_kept = reuse_plan(renderer->color_reuse, frame, &camera, &renderer->scene);
    place_surfaces(renderer, bin_pieces(frame, renderer->color_reuse, &camera, pass->sample_reach));
    run_tiles(renderer, &camera, draw_color_tile);
}

// Through the camera, and with the take, of `take_frame`.
static PostProcess *draw_shot(Renderer *renderer, int frame, int take_frame, bool deep) {
    const RenderContext *context = renderer->frame.context;
    if (!renderer->postprocess) {
        renderer->postprocess = postprocess_create(context);
        const Framebuffer *framebuffer = &renderer->postprocess->drawn;
        renderer->color_reuse =
            reuse_create(renderer->frame.context, framebuffer->width, framebuffer->height);
    }
    if (deep)
        postprocess_keep_deep(renderer->postprocess);
    take_seek(&renderer->frame.take, renderer->frame.context, take_frame);
    int count = pass_count(context), shot = film_shot(context->film, take_frame);
    for (int index = 0; index < count; index++) {
        renderer->pass = pass_make(context, frame, index);
        renderer->pass.shot = shot;
        draw_pass(renderer);
    }
    if (count > 1)
        pose_evaluate_in_shot(renderer->pose, film_time(context->film, frame), shot);
    postprocess_run(renderer->postprocess, context, renderer->pose);
    return renderer->postprocess;
}

const uint8_t *renderer_draw_color(Renderer *renderer, int frame) {
    return renderer_draw_color_and_deep(renderer, frame, NULL);
}

const uint8_t *renderer_draw_color_and_deep(Renderer *renderer, int frame, const uint16_t **deep) {
    const Film *film = renderer->frame.context->film;
    Transition transition = transition_at(film, frame);
    PostProcess *post = draw_shot(renderer, frame, frame, deep);
    const PostProcess *outgoing = NULL;
    if (transition.dissolves) {
        if (!renderer->outgoing)
            renderer->outgoing = renderer_create(renderer->frame.context);
        int cut = film->shots[film_shot(film, frame)].first_frame;
        outgoing = draw_shot(renderer->outgoing, frame, cut - 1, post->deep);
    } else {
        renderer_destroy(renderer->outgoing);
        renderer->outgoing = NULL;
    }
    if (transition.share < 1)
        transition_mix(post, outgoing, transition.share);
    if (deep)
        *deep = post->deep;
    return post->picture;
}

float renderer_light(const Renderer *renderer, int x, int y, int channel) {
    const PostProcess *post = renderer->postprocess;
    return framebuffer_row(&post->drawn, channel, y >> post->doubles)[x >> post->doubles];
}

static void draw_id_tile(void *user, int tile, int worker) {
    (void)worker;
    const Renderer *renderer = user;
    if (reuse_keeps_tile(renderer->id_reuse, tile))
        return;
    const RenderContext *context = renderer->frame.context;
    Rect area = tile_area(context->options.width, context->options.height, tile);
    size_t first = (size_t)area.top * (size_t)context->options.width + (size_t)area.left;
    IdTile out = {
        renderer->ids + first,  renderer->inverse_depth ? renderer->inverse_depth + first : NULL,
        context->options.width, area.right - area.left,
        area.bottom - area.top, context->triangle_bits};
    raster_draw_ids(renderer->frame.raster, area.left / TILE_SIDE, area.top / TILE_SIDE, &out);
}

// Inverse depth is drawn from the time that it is first asked for, when no tile can be kept.
static void prepare_ids(Renderer *renderer, bool with_inverse_depth) {
    if (renderer->ids && (renderer->inverse_depth || !with_inverse_depth))
        return;
    RenderContext *context = renderer->frame.context;
    size_t count = (size_t)context->options.width * (size_t)context->options.height;
    if (!renderer->ids)
        renderer->ids = memory_alloc(count, sizeof *renderer->ids);
    if (with_inverse_depth)
        renderer->inverse_depth = memory_alloc(count, sizeof *renderer->inverse_depth);
    reuse_destroy(renderer->id_reuse);
    renderer->id_reuse = reuse_create(context, context->options.width, context->options.height);
}

// `wanted` is NULL for the whole picture.
static IdPass draw_ids(Renderer *renderer, int frame, int camera_frame, const bool *wanted) {
    const RenderContext *context = renderer->frame.context;
    take_seek(&renderer->frame.take, renderer->frame.context, camera_frame);
    pose_evaluate_from(renderer->pose, film_time(context->film, frame),
                       film_time(context->film, camera_frame));
    Camera camera = context_camera(context, &renderer->pose->view);
    IdPass pass = {renderer->ids, renderer->inverse_depth, NULL};
    renderer->share_kept = 0;
    if (wanted)
        pass.skipped = reuse_confine(renderer->id_reuse, &renderer->frame, &camera, wanted);
    else
        renderer->share_kept = reuse_plan(renderer->id_reuse, &renderer->frame, &camera, NULL);
    bin_pieces(&renderer->frame, renderer->id_reuse, &camera, 0);
    run_tiles(renderer, &camera, draw_id_tile);
    return pass;
}

IdPass renderer_draw_ids(Renderer *renderer, int frame) {
    return renderer_draw_ids_of(renderer, frame, frame, NULL);
}

const uint16_t *renderer_draw_pieces(Renderer *renderer, int frame) {
    prepare_ids(renderer, false);
    return draw_ids(renderer, frame, frame, NULL).ids;
}

IdPass renderer_draw_ids_of(Renderer *renderer, int frame, int camera_frame, const bool *wanted) {
    prepare_ids(renderer, true);
    return draw_ids(renderer, frame, camera_frame, wanted);
}
