#include "render/frame/renderer.h"

#include "core/base/memory.h"
#include "render/context/passes.h"
#include "render/frame/lighting.h"
#include "render/frame/reuse.h"
#include "render/post/post_kernels.h"
#include "render/post/postprocess.h"

#include <stdlib.h>

struct Renderer {
    Frame frame;
    Pose *pose;
    Scene scene;
    Surface *surfaces;
    Lighting *lighting;
    Pass pass; // that is being drawn
    // Each picture is allocated when it is first drawn.
    Darkroom *darkroom;
    uint16_t *ids;
    float *nearness;
    Reuse *color_reuse, *id_reuse;
    double share_kept;
};

Renderer *renderer_create(Stage *stage) {
    const Film *film = stage->film;
    Renderer *renderer = memory_alloc(1, sizeof *renderer);
    renderer->pose = pose_create(film);
    renderer->frame = (Frame){stage, NULL, renderer->pose, raster_create(),
                              memory_alloc((size_t)film->piece_count, sizeof(Draw))};
    renderer->surfaces = memory_alloc((size_t)film->piece_count, sizeof *renderer->surfaces);
    renderer->scene =
        (Scene){.triangle_bits = stage->triangle_bits, .surfaces = renderer->surfaces};
    renderer->lighting = lighting_create(stage);
    return renderer;
}

void renderer_destroy(Renderer *renderer) {
    if (!renderer)
        return;
    lighting_destroy(renderer->lighting);
    cache_release(renderer->frame.stage->cache, renderer->frame.take);
    raster_destroy(renderer->frame.raster);
    pose_destroy(renderer->pose);
    free(renderer->frame.draws);
    free(renderer->surfaces);
    darkroom_destroy(renderer->darkroom);
    reuse_destroy(renderer->color_reuse);
    reuse_destroy(renderer->id_reuse);
    free(renderer->ids);
    free(renderer->nearness);
    free(renderer);
}

const Pose *renderer_pose(const Renderer *renderer) {
    return renderer->pose;
}

double renderer_share_kept(const Renderer *renderer) {
    return renderer->share_kept;
}

static void go_to_take(Renderer *renderer, int index) {
    Frame *frame = &renderer->frame;
    if (!frame->take || index < frame->take->first_frame || index >= frame->take->end_frame) {
        cache_release(frame->stage->cache, frame->take);
        frame->take = take_hold(frame->stage, index);
    }
}

// Sorts what the camera sees into the tiles that are to be drawn, and returns the number of draws.
static int bin_pieces(const Frame *frame, const Reuse *reuse, const Camera *camera,
                      int sample_reach) {
    const Stage *stage = frame->stage;
    Projection projection = camera_projection(camera);
    int count = 0;
    for (int i = 0; i < stage->film->piece_count; i++)
        if (take_draw(frame->take, frame->pose, i, &projection, &frame->draws[count]) &&
            reuse_needs_piece(reuse, i))
            frame->draws[count++].first_id = (uint32_t)(i + 1) << stage->triangle_bits;
    raster_bin(frame->raster, frame->draws, count,
               (RasterOptions){camera->width, camera->height, sample_reach, stage->options.scalar,
                               stage->options.pool});
    return count;
}

static void place_surfaces(Renderer *renderer, int draw_count) {
    const Frame *frame = &renderer->frame;
    for (int k = 0; k < draw_count; k++) {
        uint32_t i = (frame->draws[k].first_id >> frame->stage->triangle_bits) - 1;
        const Mesh *mesh = frame->take->meshes[i];
        renderer->surfaces[i] =
            surface_make(&frame->stage->cuts[i], &frame->pose->pieces[i], renderer->scene.eye,
                         (const float *)mesh->normals, (const float *)mesh->edges, mesh->slack);
    }
}

static void run_tiles(Renderer *renderer, const Camera *camera, PoolJob *job) {
    pool_run(renderer->frame.stage->options.pool,
             raster_tiles(camera->width) * raster_tiles(camera->height), job, renderer);
}

static Rect tile_area(int width, int height, int tile) {
    int columns = raster_tiles(width);
    int left = tile % columns * TILE_SIDE, top = tile / columns * TILE_SIDE;
    return (Rect){left, top, left + TILE_SIDE < width ? left + TILE_SIDE : width,
                  top + TILE_SIDE < height ? top + TILE_SIDE : height};
}

static void draw_color_tile(void *context, int tile, int worker) {
    (void)worker;
    const Renderer *renderer = context;
    if (reuse_keeps_tile(renderer->color_reuse, tile))
        return;
    const Pass *pass = &renderer->pass;
    const Plate *plate = &renderer->darkroom->drawn;
    bool scalar = renderer->frame.stage->options.scalar;
    Rect area = tile_area(plate->width, plate->height, tile);
    Visibility visibility;
    TileLight light = {0};
    raster_draw_visibility(renderer->frame.raster, area.left / TILE_SIDE, area.top / TILE_SIDE,
                           &pass->pattern, &visibility);
    reuse_note_tile(renderer->color_reuse, tile, &visibility, pass->pattern.count, area);
    ShadeTile *shade = KERNEL_CHOOSE(shade_tile, scalar);
    shade(&renderer->scene, &visibility, &pass->pattern, area, 1 / (float)pass->count, &light);
    ExposeTile *expose = KERNEL_CHOOSE(expose_tile, scalar);
    expose(&light, &visibility, pass->pattern.count, area, pass->index > 0, plate);
}

static void draw_pass(Renderer *renderer) {
    Frame *frame = &renderer->frame;
    const Pass *pass = &renderer->pass;
    Camera camera = pass_pose(pass, frame->stage, renderer->pose);
    scene_set_camera(&renderer->scene, &camera);
    // First, as shadows are drawn with the same raster.
    lighting_update(renderer->lighting, frame, pass->index, pass->count, &renderer->scene);
    renderer->share_kept = reuse_plan(renderer->color_reuse, frame, &camera, &renderer->scene);
    place_surfaces(renderer, bin_pieces(frame, renderer->color_reuse, &camera, pass->sample_reach));
    run_tiles(renderer, &camera, draw_color_tile);
}

const uint8_t *renderer_draw_color(Renderer *renderer, int frame) {
    const Stage *stage = renderer->frame.stage;
    if (!renderer->darkroom) {
        renderer->darkroom = darkroom_create(stage);
        const Plate *plate = &renderer->darkroom->drawn;
        renderer->color_reuse = reuse_create(renderer->frame.stage, plate->width, plate->height);
    }
    go_to_take(renderer, frame);
    int count = pass_count(stage);
    for (int index = 0; index < count; index++) {
        renderer->pass = pass_make(stage, frame, index);
        draw_pass(renderer);
    }
    if (count > 1)
        pose_evaluate(renderer->pose, film_time(stage->film, frame));
    return darkroom_develop(renderer->darkroom, stage, renderer->pose);
}

float renderer_light(const Renderer *renderer, int x, int y, int channel) {
    const Darkroom *room = renderer->darkroom;
    return plate_row(&room->drawn, channel, y >> room->doubles)[x >> room->doubles];
}

static void draw_id_tile(void *context, int tile, int worker) {
    (void)worker;
    const Renderer *renderer = context;
    if (reuse_keeps_tile(renderer->id_reuse, tile))
        return;
    const Stage *stage = renderer->frame.stage;
    Rect area = tile_area(stage->options.width, stage->options.height, tile);
    size_t first = (size_t)area.top * (size_t)stage->options.width + (size_t)area.left;
    IdTile out = {renderer->ids + first,  renderer->nearness ? renderer->nearness + first : NULL,
                  stage->options.width,   area.right - area.left,
                  area.bottom - area.top, stage->triangle_bits};
    raster_draw_ids(renderer->frame.raster, area.left / TILE_SIDE, area.top / TILE_SIDE, &out);
}

// Nearness is drawn from the time that it is first asked for, when no tile can be kept.
static void prepare_ids(Renderer *renderer, bool with_nearness) {
    if (renderer->ids && (renderer->nearness || !with_nearness))
        return;
    Stage *stage = renderer->frame.stage;
    size_t count = (size_t)stage->options.width * (size_t)stage->options.height;
    if (!renderer->ids)
        renderer->ids = memory_alloc(count, sizeof *renderer->ids);
    if (with_nearness)
        renderer->nearness = memory_alloc(count, sizeof *renderer->nearness);
    reuse_destroy(renderer->id_reuse);
    renderer->id_reuse = reuse_create(stage, stage->options.width, stage->options.height);
}

// `wanted` is NULL for the whole picture.
static IdPass draw_ids(Renderer *renderer, int frame, int camera_frame, const bool *wanted) {
    const Stage *stage = renderer->frame.stage;
    go_to_take(renderer, camera_frame);
    pose_evaluate_from(renderer->pose, film_time(stage->film, frame),
                       film_time(stage->film, camera_frame));
    Camera camera = stage_camera(stage, &renderer->pose->view);
    IdPass pass = {renderer->ids, renderer->nearness, NULL};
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
