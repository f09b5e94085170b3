// A film's signals in every frame: as they are seen, and as their subjects' own action moves them.
#pragma once

#include "core/base/progress.h"
#include "render/frame/renderer.h"

#define SERIES_GRACE 0.125 // s for which a subject may be hidden, and still count as seen

// A value for each frame.
typedef struct {
    Vec3 *seen; // with a NaN `x` where there was nothing to see
    // The sum of the subject's own changes from each frame to the next, with directions unwrapped.
    // Only parts that are seen count. Where none is, all do, through the camera that last saw any.
    Vec3 *own;
    bool *visible; // its subject is in the picture; for `pixels`, at some time in that shot
} Series;

// One for each signal.
Series *series_create(const Film *film, RenderContext *context, Progress progress);
void series_destroy(Series *series, int count);

// As `own` for one signal, but counting its hidden parts too. Release it with free().
Vec3 *series_whole_action(const Film *film, RenderContext *context, const Series *series,
                          int signal);

// `seen`, carried by the subject's own action across each gap no longer than the grace. Release it
// with free().
Vec3 *series_bridged(const Film *film, const Series *series);

// `own`, with a NaN `x` where there was nothing to see.
static inline Vec3 series_steady(const Series *series, int frame) {
    return isnan(series->seen[frame].x) ? series->seen[frame] : series->own[frame];
}

// The first frame from `frame` on that shows its subject, or else the frame count.
static inline int series_next_visible(const Film *film, const Series *series, int frame) {
    while (frame < film->frame_count && !series->visible[frame])
        frame++;
    return frame;
}
