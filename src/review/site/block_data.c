// The poses and ids that the page's overlays need, a chunk's frames to a script.
#include "core/base/memory.h"
#include "core/base/outfile.h"
#include "review/site/id_pack.h"
#include "review/site/site.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const Film *film;
    RendererPool renderers;
    const char *const *paths;
    Progress progress;
    atomic_bool failed;
    Error *error; // set by the first block to fail
} Packing;

static FrameRange scene_of(const Film *film) {
    return (FrameRange){0, film->frame_count};
}

int block_data_count(const Film *film) {
    return chunk_count(film, scene_of(film), chunk_length(film->rate));
}

static void write_place(Json *json, const Pose *pose, const RenderOptions *options, Vec3 place) {
    ScreenPoint screen = view_project(&pose->view, options->width, options->height, place);
    json_fixed(json, NULL, screen.depth > 0 ? screen.x : NAN, 1);
    json_fixed(json, NULL, screen.depth > 0 ? screen.y : NAN, 1);
}

static void write_pose(Json *json, const Pose *pose, const RenderOptions *options) {
    const Film *film = pose->film;
    json_array(json, "joints");
    for (int joint = 0; joint < film->joint_count; joint++)
        write_place(json, pose, options, pose->joints[joint].origin);
    json_end(json);
    json_array(json, "angles");
    for (const Angles *angles = pose->angles; angles < pose->angles + film->joint_count; angles++) {
        json_fixed(json, NULL, angles->yaw, 1);
        json_fixed(json, NULL, angles->pitch, 1);
        json_fixed(json, NULL, angles->roll, 1);
    }
    json_end(json);
    json_array(json, "points");
    for (int actor = 0; actor < film->actor_count; actor++)
        for (int point = 0; point < film->actors[actor].rig->point_count; point++)
            write_place(json, pose, options, pose_point(pose, actor, point));
    json_end(json);
}

typedef struct {
    Renderer *renderer;
    RenderOptions options;
    FrameRange range;
} PackJob;

// The packed ids of a block's frames.
typedef struct {
    size_t bytes;
    int count;
    char *frames[];
} PackedIds;

static void *pack_ids(const void *user) {
    const PackJob *job = user;
    int count = job->range.end - job->range.first;
    PackedIds *packed = memory_alloc(1, sizeof *packed + (size_t)count * sizeof *packed->frames);
    size_t pixels = (size_t)job->options.width * (size_t)job->options.height;
    uint16_t *before = memory_alloc(pixels, sizeof *before);
    for (int i = 0; i < count; i++) {
        const uint16_t *ids = renderer_draw_pieces(job->renderer, job->range.first + i);
        packed->frames[i] =
            id_pack(ids, i ? before : NULL, job->options.width, job->options.height);
        packed->bytes += strlen(packed->frames[i]);
        memcpy(before, ids, pixels * sizeof *ids);
    }
    packed->count = count;
    free(before);
    return packed;
}

static void destroy_ids(void *value) {
    PackedIds *packed = value;
    for (int i = 0; i < packed->count; i++)
        free(packed->frames[i]);
    free(packed);
}

static size_t bytes_of_ids(const void *packed) {
    return ((const PackedIds *)packed)->bytes;
}

static void write_frames(Json *json, Packing *packing, Renderer *renderer, FrameRange range) {
    RenderContext *context = packing->renderers.context;
    PackJob job = {renderer, context_options(context), range};
    Pose *pose = pose_create(packing->film);
    uint64_t key = hash_text(0, "packed ids");
    for (int frame = range.first; frame < range.end; frame++) {
        pose_evaluate(pose, film_time(packing->film, frame));
        uint64_t own = context_ids_key(context, pose, frame);
        key = hash_bytes(key, &own, sizeof own);
    }
    const PackedIds *packed =
        cache_hold(context->caches.id_readings,
                   &(CacheRecipe){key, pack_ids, destroy_ids, &job, bytes_of_ids});
    for (int frame = range.first; frame < range.end; frame++) {
        pose_evaluate(pose, film_time(packing->film, frame));
        json_object(json, NULL);
        write_pose(json, pose, &job.options);
        json_string(json, "ids", packed->frames[frame - range.first]);
        json_end(json);
        progress_step(packing->progress);
    }
    cache_release(context->caches.id_readings, packed);
    pose_destroy(pose);
}

static bool save_block(Packing *packing, int index, int worker, Error *error) {
    Outfile *file = outfile_open(packing->paths[index], error);
    if (!file)
        return false;
    FrameRange range = chunk_frames(packing->film, scene_of(packing->film),
                                    chunk_length(packing->film->rate), index);
    Json json = script_begin(outfile_stream(file), "block");
    json_int(&json, "index", index);
    json_int(&json, "first_frame", range.first);
    json_array(&json, "frames");
    write_frames(&json, packing, renderer_pool_get(&packing->renderers, worker), range);
    json_end(&json);
    script_end(&json);
    return outfile_commit(file, error);
}

static void write_block(void *user, int index, int worker) {
    Packing *packing = user;
    Error error;
    if (!packing->failed && !save_block(packing, index, worker, &error) &&
        !atomic_exchange(&packing->failed, true))
        *packing->error = error;
}

bool block_data_write(const Film *film, RenderContext *context, const char *const *paths,
                      Progress progress, Error *error) {
    Packing packing = {film, renderer_pool_create(context, false), paths, progress, false, error};
    renderer_pool_run(&packing.renderers, block_data_count(film), write_block, &packing);
    renderer_pool_destroy(&packing.renderers);
    return !packing.failed;
}
