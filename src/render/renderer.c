#include "render/render.h"

#include "base/memory.h"
#include "render/lighting.h"
#include "shade/shade.h"

#include <stdlib.h>
#include <string.h>

// A quality is so many passes over each tile, whose light is averaged.
typedef struct {
    int pass_count;
    int sample_reach;
    SamplePattern passes[4];
} Sampling;

// No two samples of a pixel share a row or a column. Master's passes each take one quarter of it.
static const Sampling SAMPLINGS[] = {
    [QUALITY_DRAFT] = {1, 0, {{1, {128}, {128}}}},
    [QUALITY_FINAL] = {1, 96, {{4, {96, 224, 32, 160}, {32, 96, 160, 224}}}},
    [QUALITY_MASTER] = {4,
                        120,
                        {{4, {40, 104, 8, 72}, {24, 56, 88, 120}},
                         {4, {168, 232, 136, 200}, {8, 40, 72, 104}},
                         {4, {56, 120, 24, 88}, {152, 184, 216, 248}},
                         {4, {184, 248, 152, 216}, {136, 168, 200, 232}}}},
};

struct Renderer {
    Frame frame;
    Pose *pose;
    Scene scene;
    Surface *surfaces;
    Lighting *lighting;
    // Each picture is allocated when it is first drawn.
    uint8_t *color;
    uint16_t *ids;
    float *nearness;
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
    free(renderer->color);
    free(renderer->ids);
    free(renderer->nearness);
    free(renderer);
}

const Pose *renderer_pose(const Renderer *renderer) {
    return renderer->pose;
}

// Poses the frame `posed`, and returns the camera of the frame `index`.
static Camera go_to_frame(Renderer *renderer, int posed, int index) {
    Frame *frame = &renderer->frame;
    if (!frame->take || index < frame->take->first_frame || index >= frame->take->end_frame) {
        cache_release(frame->stage->cache, frame->take);
        frame->take = take_hold(frame->stage, index);
    }
    const Film *film = frame->stage->film;
    pose_evaluate_from(renderer->pose, film_time(film, posed), film_time(film, index));
    return stage_camera(frame->stage, &renderer->pose->view);
}

// Sorts what the camera sees into tiles, and returns the number of draws.
static int bin_pieces(const Frame *frame, const Camera *camera, int sample_reach) {
    const Stage *stage = frame->stage;
    Projection projection = camera_projection(camera);
    int count = 0;
    for (int i = 0; i < stage->film->piece_count; i++)
        if (take_draw(frame->take, frame->pose, i, &projection, &frame->draws[count]))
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
                         (const float *)mesh->normals, mesh->slack);
    }
}

static size_t pixel_count(const RenderOptions *options) {
    return (size_t)options->width * (size_t)options->height;
}

static void run_tiles(Renderer *renderer, PoolJob *job) {
    const RenderOptions *options = &renderer->frame.stage->options;
    pool_run(options->pool, raster_tiles(options->width) * raster_tiles(options->height), job,
             renderer);
}

static Rect tile_area(const RenderOptions *options, int tile) {
    int columns = raster_tiles(options->width);
    int left = tile % columns * TILE_SIDE, top = tile / columns * TILE_SIDE;
    return (Rect){left, top, left + TILE_SIDE < options->width ? left + TILE_SIDE : options->width,
                  top + TILE_SIDE < options->height ? top + TILE_SIDE : options->height};
}

static void draw_color_tile(void *context, int tile, int worker) {
    (void)worker;
    const Renderer *renderer = context;
    const RenderOptions *options = &renderer->frame.stage->options;
    const Sampling *sampling = &SAMPLINGS[options->quality];
    ShadeTile *shade = KERNEL_CHOOSE(shade_tile, options->scalar);
    DevelopTile *develop = KERNEL_CHOOSE(develop_tile, options->scalar);
    Rect area = tile_area(options, tile);
    Visibility visibility;
    TileLight light = {0};
    for (int pass = 0; pass < sampling->pass_count; pass++) {
        const SamplePattern *pattern = &sampling->passes[pass];
        raster_draw_visibility(renderer->frame.raster, area.left / TILE_SIDE, area.top / TILE_SIDE,
                               pattern, &visibility);
        shade(&renderer->scene, &visibility, pattern, area, 1 / (float)sampling->pass_count,
              &light);
    }
    develop(&light, area, renderer->color, options->width);
}

const uint8_t *renderer_draw_color(Renderer *renderer, int frame) {
    const RenderOptions *options = &renderer->frame.stage->options;
    if (!renderer->color)
        renderer->color = memory_alloc(pixel_count(options), 4);
    Camera camera = go_to_frame(renderer, frame, frame);
    scene_set_camera(&renderer->scene, &camera);
    // First, as shadows are drawn with the same raster.
    lighting_update(renderer->lighting, &renderer->frame, 0, 1, &renderer->scene);
    int draw_count =
        bin_pieces(&renderer->frame, &camera, SAMPLINGS[options->quality].sample_reach);
    place_surfaces(renderer, draw_count);
    run_tiles(renderer, draw_color_tile);
    return renderer->color;
}

static void draw_id_tile(void *context, int tile, int worker) {
    (void)worker;
    const Renderer *renderer = context;
    const Stage *stage = renderer->frame.stage;
    Rect area = tile_area(&stage->options, tile);
    Visibility visibility;
    raster_draw_visibility(renderer->frame.raster, area.left / TILE_SIDE, area.top / TILE_SIDE,
                           &SAMPLE_CENTRE, &visibility);
    size_t width = (size_t)(area.right - area.left);
    int bits = stage->triangle_bits;
    for (int y = area.top; y < area.bottom; y++) {
        uint16_t pieces[TILE_SIDE];
        float nearness[TILE_SIDE];
        for (int i = 0; i < TILE_SIDE; i += STRIP_WIDTH) {
            const Sighting *seen = &visibility.sightings[strip_row(i, y - area.top)];
            for (int k = 0; k < STRIP_WIDTH; k++)
                pieces[i + k] = (uint16_t)((uint32_t)seen->ids[k] >> bits);
            memcpy(nearness + i, seen->nearness, sizeof seen->nearness);
        }
        size_t to = (size_t)y * (size_t)stage->options.width + (size_t)area.left;
        memcpy(renderer->ids + to, pieces, width * sizeof *pieces);
        memcpy(renderer->nearness + to, nearness, width * sizeof *nearness);
    }
}

IdPass renderer_draw_ids(Renderer *renderer, int frame) {
    return renderer_draw_ids_from(renderer, frame, frame);
}

IdPass renderer_draw_ids_from(Renderer *renderer, int frame, int camera_frame) {
    if (!renderer->ids) {
        size_t count = pixel_count(&renderer->frame.stage->options);
        renderer->ids = memory_alloc(count, sizeof *renderer->ids);
        renderer->nearness = memory_alloc(count, sizeof *renderer->nearness);
    }
    Camera camera = go_to_frame(renderer, frame, camera_frame);
    bin_pieces(&renderer->frame, &camera, 0);
    run_tiles(renderer, draw_id_tile);
    return (IdPass){renderer->ids, renderer->nearness};
}
