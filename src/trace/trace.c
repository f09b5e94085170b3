#include "trace/trace.h"

#include "base/memory.h"
#include "render/crew.h"
#include "trace/reading.h"

#include <stdlib.h>

typedef struct {
    Trace *trace;
    Crew crew;
    Progress progress;
    bool *wanted;            // by piece: some signal looks for it
    Silhouette *silhouettes; // by worker, then by piece
} Tracer;

static bool same_view(View a, View b) {
    return vec_distance(a.eye, b.eye) == 0 && vec_distance(a.forward, b.forward) == 0 &&
           a.focal == b.focal;
}

static View view_of_frame(const Film *film, int frame) {
    return view_of_shot(&film->shots[film_shot(film, frame)], film_time(film, frame));
}

static Sight look(Tracer *tracer, int worker, int frame, int camera_frame) {
    Renderer *renderer = crew_renderer(&tracer->crew, worker);
    IdPass pass = renderer_draw_ids_of(renderer, frame, camera_frame, tracer->wanted);
    Sight sight = {renderer_pose(renderer), tracer->trace->width, tracer->trace->height,
                   &tracer->silhouettes[(size_t)worker * (size_t)tracer->trace->film->piece_count]};
    sight_survey(&sight, pass, tracer->wanted);
    return sight;
}

// Leaves in `steady` the frame as the camera of the frame before would see it.
static void trace_frame(void *context, int frame, int worker) {
    Tracer *tracer = context;
    const Film *film = tracer->trace->film;
    const Signal *signals = film->measures.signals;
    Series *series = tracer->trace->series;
    Sight sight = look(tracer, worker, frame, frame);
    for (int i = 0; i < film->measures.signal_count; i++)
        series[i].seen[frame] = series[i].steady[frame] = signal_read(&signals[i], &sight);
    if (frame > 0 && !same_view(sight.pose->view, view_of_frame(film, frame - 1))) {
        bool is_cut = film_shot(film, frame - 1) != sight.pose->shot;
        sight = look(tracer, worker, frame, frame - 1);
        // A height in metres owes nothing to a gliding camera, and would only gather rounding.
        for (int i = 0; i < film->measures.signal_count; i++)
            if (is_cut || signals[i].kind != SIGNAL_TOP)
                series[i].steady[frame] = signal_read(&signals[i], &sight);
    }
    progress_step(tracer->progress);
}

static void steady_series(const Signal *signal, Series series, int frame_count) {
    Vec3 camera_share = {0, 0, 0}; // of the change so far
    int last_seen = 0;
    for (int frame = 1; frame < frame_count; frame++) {
        Vec3 held = series.steady[frame], seen = series.seen[frame];
        if (isnan(seen.x)) {
            series.steady[frame] = seen;
            continue;
        }
        Vec3 before = series.steady[last_seen];
        if (!isnan(held.x))
            camera_share = vec_add(camera_share, vec_sub(seen, held));
        else if (!isnan(before.x)) // only the new camera sees it, so no change can be told
            camera_share = vec_sub(seen, before);
        Vec3 *steady = &series.steady[frame];
        *steady = vec_sub(seen, camera_share);
        if (signal->kind == SIGNAL_DIRECTION && !isnan(before.x))
            steady->x = degrees_nearest(steady->x, before.x);
        last_seen = frame;
    }
}

static void read_signals(Trace *trace, Stage *stage, Progress progress) {
    const Film *film = trace->film;
    const Measures *measures = &film->measures;
    Pool *pool = stage_options(stage).pool;
    Tracer tracer = {
        trace, crew_create(stage), progress, memory_alloc((size_t)film->piece_count, sizeof(bool)),
        memory_alloc((size_t)pool_size(pool) * (size_t)film->piece_count, sizeof(Silhouette))};
    for (int i = 0; i < measures->signal_count; i++) {
        trace->series[i] = (Series){memory_alloc((size_t)film->frame_count, sizeof(Vec3)),
                                    memory_alloc((size_t)film->frame_count, sizeof(Vec3))};
        for (int piece = 0; measures->signals[i].pieces && piece < film->piece_count; piece++)
            tracer.wanted[piece] |= measures->signals[i].pieces[piece];
    }
    pool_run(pool, measures->signal_count ? film->frame_count : 0, trace_frame, &tracer);
    for (int i = 0; i < measures->signal_count; i++)
        steady_series(&measures->signals[i], trace->series[i], film->frame_count);
    crew_destroy(&tracer.crew);
    free(tracer.silhouettes);
    free(tracer.wanted);
}

// The search for a beat starts at the last one before it that was seen.
static int search_start(const Trace *trace, const Measure *measure) {
    const Measure *measures = trace->film->measures.measures;
    for (int before = measure->after; before >= 0; before = measures[before].after)
        if (trace->onsets[before].frame >= 0)
            return trace->onsets[before].frame;
    return 0;
}

Trace *trace_create(const Film *film, Stage *stage, Progress progress) {
    const Measures *measures = &film->measures;
    Trace *trace = memory_alloc(1, sizeof *trace);
    *trace = (Trace){film, stage_options(stage).width, stage_options(stage).height,
                     memory_alloc((size_t)measures->signal_count, sizeof(Series)),
                     memory_alloc((size_t)measures->measure_count, sizeof(Onset))};
    read_signals(trace, stage, progress);
    for (int i = 0; i < measures->measure_count; i++) {
        const Measure *measure = &measures->measures[i];
        trace->onsets[i] = onset_find(film, measure, trace->series[measure->signal].steady,
                                      search_start(trace, measure));
    }
    return trace;
}

void trace_destroy(Trace *trace) {
    for (int i = 0; i < trace->film->measures.signal_count; i++) {
        free(trace->series[i].seen);
        free(trace->series[i].steady);
    }
    free(trace->series);
    free(trace->onsets);
    free(trace);
}
