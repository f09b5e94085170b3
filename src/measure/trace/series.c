
#include "core/base/hash.h"
#include "core/base/memory.h"
#include "measure/trace/trace.h"

#include <stdlib.h>

// What one thread works with. It is made on first use.
typedef struct {
    Pose *seen; // of a sight
    Matte *matte;
    Pose *poses[2]; // of the frame before and of this one
    bool *counted;  // by piece
} TraceWorker;

typedef struct {
    const Film *film;
    RenderContext *context;
    RendererPool renderers;
    TraceWorker *workers;
    Progress progress;
    const Series *series;
    int first_signal, end_signal; // those whose action is followed
    bool *wanted;                 // by piece: some signal looks for it
    uint8_t *shown;               // by frame, a bit for each piece; NULL to count hidden ones too
    size_t shown_stride;
    int **cameras; // by signal, then by frame: the frame whose camera sees the step that ends there
} Tracer;

static Tracer tracer_create(const Film *film, RenderContext *context, const Series *series,
                            int first, int end) {
    Tracer tracer = {film,
                     context,
                     renderer_pool_create(context, false),
                     .series = series,
                     .first_signal = first,
                     .end_signal = end,
                     .wanted = memory_alloc((size_t)film->piece_count, sizeof(bool))};
    tracer.workers = memory_alloc((size_t)tracer.renderers.size, sizeof(TraceWorker));
    for (int i = first; i < end; i++)
        signal_mark_subject(film, &film->measures.signals[i], tracer.wanted);
    return tracer;
}

static void tracer_destroy(Tracer *tracer) {
    for (TraceWorker *worker = tracer->workers; worker < tracer->workers + tracer->renderers.size;
         worker++) {
        pose_destroy(worker->seen);
        matte_destroy(worker->matte);
        pose_destroy(worker->poses[0]);
        pose_destroy(worker->poses[1]);
        free(worker->counted);
    }
    renderer_pool_destroy(&tracer->renderers);
    free(tracer->workers);
    free(tracer->wanted);
    free(tracer->shown);
}

static TraceWorker *worker_of(Tracer *tracer, int index) {
    const Film *film = tracer->film;
    TraceWorker *worker = &tracer->workers[index];
    if (!worker->matte)
        *worker = (TraceWorker){pose_create(film),
                                matte_create(tracer->context),
                                {pose_create(film), pose_create(film)},
                                memory_alloc((size_t)film->piece_count, sizeof(bool))};
    return worker;
}

static uint8_t *shown_in(const Tracer *tracer, int frame) {
    return &tracer->shown[(size_t)frame * tracer->shown_stride];
}

// What a frame's id pass shows, as a Sight has it. It is kept from one edit to the next.
typedef struct {
    size_t bytes;
    int *fronts;
    Silhouette silhouettes[];
} KeptSight;

typedef struct {
    Tracer *tracer;
    int worker, frame, camera_frame;
    const bool *wanted;
} SightJob;

static void *draw_sight(const void *user) {
    const SightJob *job = user;
    Tracer *tracer = job->tracer;
    size_t pieces = (size_t)tracer->film->piece_count,
           fronts = (size_t)tracer->film->measures.signal_count * MOST_LANDMARKS;
    size_t bytes = sizeof(KeptSight) + pieces * sizeof(Silhouette) + fronts * sizeof(int);
    KeptSight *kept = memory_alloc(1, bytes);
    kept->bytes = bytes;
    kept->fronts = (int *)(kept->silhouettes + pieces);
    Sight sight = sight_draw(renderer_pool_get(&tracer->renderers, job->worker),
                             context_options(tracer->context), job->frame, job->camera_frame,
                             job->wanted, kept->silhouettes);
    sight_find_fronts(&sight, kept->fronts);
    return kept;
}

static size_t bytes_of_sight(const void *kept) {
    return ((const KeptSight *)kept)->bytes;
}

// As sight_draw(). The sight lasts until `*kept` is released from the context's `id_readings`.
static Sight look(const SightJob *job, const KeptSight **kept) {
    Tracer *tracer = job->tracer;
    const Film *film = tracer->film;
    RenderOptions options = context_options(tracer->context);
    Pose *pose = worker_of(tracer, job->worker)->seen;
    pose_evaluate_from(pose, film_time(film, job->frame), film_time(film, job->camera_frame));
    Sight sight = {pose, .width = options.width, .height = options.height};
    uint64_t key =
        sight_hash_landmarks(&sight, context_ids_key(tracer->context, pose, job->camera_frame));
    key = hash_bytes(key, job->wanted, (size_t)film->piece_count * sizeof *job->wanted);
    *kept = cache_hold(tracer->context->caches.id_readings,
                       &(CacheRecipe){key, draw_sight, free, job, bytes_of_sight});
    sight.silhouettes = (*kept)->silhouettes;
    sight.fronts = (*kept)->fronts;
    return sight;
}

static void see_frame(void *user, int frame, int worker) {
    Tracer *tracer = user;
    const Film *film = tracer->film;
    const KeptSight *kept;
    Sight sight = look(&(SightJob){tracer, worker, frame, frame, tracer->wanted}, &kept);
    for (int i = 0; i < film->measures.signal_count; i++)
        tracer->series[i].seen[frame] = signal_read(&film->measures.signals[i], &sight);
    for (int piece = 0; piece < film->piece_count; piece++)
        if (sight.silhouettes[piece].pixels)
            shown_in(tracer, frame)[piece / 8] |= (uint8_t)(1 << piece % 8);
    cache_release(tracer->context->caches.id_readings, kept);
    if (frame % 2 == 0) // the other half of the work is in follow_frame()
        progress_step(tracer->progress);
}

static void mark_visible(const Film *film, const Signal *signal, const Series *series) {
    for (const Shot *shot = film->shots; shot < film->shots + film->shot_count; shot++) {
        bool in_shot = false;
        for (int frame = shot->first_frame; frame < shot->end_frame; frame++)
            in_shot = in_shot || series->seen[frame].x > 0;
        for (int frame = shot->first_frame; frame < shot->end_frame; frame++)
            series->visible[frame] =
                signal->kind == SIGNAL_PIXELS ? in_shot : !isnan(series->seen[frame].x);
    }
}

// Each step is seen by the camera that last saw the subject, or else by the first that will.
static int *choose_cameras(const Film *film, const Series *series) {
    int *cameras = memory_alloc((size_t)film->frame_count, sizeof *cameras);
    for (int frame = 1, last = series_next_visible(film, series, 0); frame < film->frame_count;
         frame++) {
        if (series->visible[frame - 1] || last == film->frame_count)
            cameras[frame] = frame - 1;
        else
            cameras[frame] = series->visible[frame] ? frame : last;
        last = series->visible[frame] ? frame : last;
    }
    return cameras;
}

static double pixels_through(Tracer *tracer, int worker, int index, int frame, int camera_frame) {
    const Signal *signal = &tracer->film->measures.signals[index];
    if (view_equal(view_of_frame(tracer->film, frame), view_of_frame(tracer->film, camera_frame)))
        return tracer->series[index].seen[frame].x;
    const KeptSight *kept;
    Sight sight = look(&(SightJob){tracer, worker, frame, camera_frame, signal->pieces}, &kept);
    double pixels = signal_read(signal, &sight).x;
    cache_release(tracer->context->caches.id_readings, kept);
    return pixels;
}

// The pieces of a signal's group that are seen at either end of a step; or all, when none is.
static const bool *count_pieces(const Tracer *tracer, TraceWorker *worker, int index, int frame) {
    const bool *group = tracer->film->measures.signals[index].pieces;
    const bool *visible = tracer->series[index].visible;
    if (!group || !tracer->shown || !(visible[frame - 1] || visible[frame]))
        return group;
    const uint8_t *before = shown_in(tracer, frame - 1), *now = shown_in(tracer, frame);
    for (int i = 0; i < tracer->film->piece_count; i++)
        worker->counted[i] = group[i] && (before[i / 8] | now[i / 8]) >> i % 8 & 1;
    return worker->counted;
}

// Leaves in `own` each signal's change since the frame before.
static void follow_frame(void *user, int frame, int worker_index) {
    Tracer *tracer = user;
    const Film *film = tracer->film;
    TraceWorker *worker = worker_of(tracer, worker_index);
    for (int i = tracer->first_signal, posed_for = -1; frame && i < tracer->end_signal; i++) {
        const Signal *signal = &film->measures.signals[i];
        const Series *series = &tracer->series[i];
        int camera = tracer->cameras[i][frame];
        // What is moved on a cut, out of sight on one side of it, has not been seen to move.
        if (film_shot(film, frame - 1) != film_shot(film, frame) &&
            !(series->visible[frame - 1] && series->visible[frame]))
            continue;
        if (signal->kind == SIGNAL_PIXELS) {
            series->own[frame].x = pixels_through(tracer, worker_index, i, frame, camera) -
                                   pixels_through(tracer, worker_index, i, frame - 1, camera);
            continue;
        }
        for (int k = 0; k < 2 && posed_for != camera; k++)
            pose_evaluate_from(worker->poses[k], film_time(film, frame - 1 + k),
                               film_time(film, camera));
        posed_for = camera;
        if (signal->pieces)
            matte_use_meshes(worker->matte, camera);
        series->own[frame] = action_change(worker->matte, context_options(tracer->context), signal,
                                           count_pieces(tracer, worker, i, frame), worker->poses[0],
                                           worker->poses[1]);
    }
    if (frame % 2)
        progress_step(tracer->progress);
}

// Sums the changes, so that the first value that is seen is the same in both.
static void integrate(const Film *film, const Series *series) {
    Vec3 *own = series->own;
    for (int frame = 1; frame < film->frame_count; frame++)
        own[frame] = isnan(own[frame].x) ? own[frame - 1] : vec_add(own[frame - 1], own[frame]);
    int first = series_next_visible(film, series, 0);
    if (first == film->frame_count)
        return;
    Vec3 offset = vec_sub(series->seen[first], own[first]);
    for (int frame = 0; frame < film->frame_count; frame++)
        own[frame] = vec_add(own[frame], offset);
}

static void follow_action(Tracer *tracer) {
    const Film *film = tracer->film;
    tracer->cameras = memory_alloc((size_t)tracer->end_signal, sizeof(int *));
    for (int i = tracer->first_signal; i < tracer->end_signal; i++)
        tracer->cameras[i] = choose_cameras(film, &tracer->series[i]);
    renderer_pool_run(&tracer->renderers, film->frame_count, follow_frame, tracer);
    for (int i = tracer->first_signal; i < tracer->end_signal; i++) {
        integrate(film, &tracer->series[i]);
        free(tracer->cameras[i]);
    }
    free(tracer->cameras);
}

Series *series_create(const Film *film, RenderContext *context, Progress progress) {
    int count = film->measures.signal_count;
    size_t frames = (size_t)film->frame_count;
    Series *series = memory_alloc((size_t)count, sizeof *series);
    if (!count)
        return series;
    for (int i = 0; i < count; i++)
        series[i] = (Series){memory_alloc(frames, sizeof(Vec3)), memory_alloc(frames, sizeof(Vec3)),
                             memory_alloc(frames, sizeof(bool))};
    Tracer tracer = tracer_create(film, context, series, 0, count);
    tracer.progress = progress;
    tracer.shown_stride = ((size_t)film->piece_count + 7) / 8;
    tracer.shown = memory_alloc(frames, tracer.shown_stride);
    renderer_pool_run(&tracer.renderers, film->frame_count, see_frame, &tracer);
    for (int i = 0; i < count; i++)
        mark_visible(film, &film->measures.signals[i], &series[i]);
    follow_action(&tracer);
    tracer_destroy(&tracer);
    return series;
}

void series_destroy(Series *series, int count) {
    for (int i = 0; i < count; i++) {
        free(series[i].seen);
        free(series[i].own);
        free(series[i].visible);
    }
    free(series);
}

Vec3 *series_whole_action(const Film *film, RenderContext *context, const Series *series,
                          int signal) {
    Vec3 *own = memory_alloc((size_t)film->frame_count, sizeof *own);
    Series *whole = memory_alloc((size_t)signal + 1, sizeof *whole);
    whole[signal] = (Series){series[signal].seen, own, series[signal].visible};
    Tracer tracer = tracer_create(film, context, whole, signal, signal + 1);
    follow_action(&tracer);
    tracer_destroy(&tracer);
    free(whole);
    return own;
}

Vec3 *series_bridged(const Film *film, const Series *series) {
    Vec3 *values = memory_alloc((size_t)film->frame_count, sizeof *values);
    for (int frame = 0, last = -1; frame < film->frame_count; frame++) {
        values[frame] = series->seen[frame];
        if (isnan(values[frame].x))
            continue;
        bool is_brief = last >= 0 && frame - last - 1 <= film_frame(film, SERIES_GRACE);
        for (int hidden = last + 1; is_brief && hidden < frame; hidden++)
            values[hidden] = vec_add(values[last], vec_sub(series->own[hidden], series->own[last]));
        last = frame;
    }
    return values;
}
