// Tracing: signals that are read from the picture, and onset detection. It cannot see the score.
#pragma once

#include "core/base/progress.h"
#include "film/model/film.h"
#include "render/frame/renderer.h"

// reading.c: The value of a signal in one frame.
#define SIGNAL_UNSEEN ((Vec3){NAN, 0, 0})

// What one piece covers in an id pass.
typedef struct {
    int64_t pixels, sum_x, sum_y; // the sums are of whole columns and rows
    double top;                   // the height of its highest visible point, in metres
} Silhouette;

// One frame, as a camera sees it.
typedef struct {
    const Pose *pose;
    int width, height;
    const Silhouette *silhouettes; // by piece
    IdPass pass;
    // In place of the pass, for the film's own signals: what sight_find_fronts() gave. Or NULL.
    const int *fronts;
} Sight;

// Draws the id pass of `frame` through the camera of `camera_frame`, and fills `silhouettes` for
// the pieces that are `wanted`. The sight lasts until the renderer next draws.
Sight sight_draw(Renderer *renderer, RenderOptions options, int frame, int camera_frame,
                 const bool *wanted, Silhouette *silhouettes);
// A front is the piece that is seen at a landmark's place on the screen, or -1. Each of the film's
// signals has MOST_LANDMARKS of them.
void sight_find_fronts(const Sight *sight, int *fronts);
// A hash of those places, from the sight's pose alone.
uint64_t sight_hash_landmarks(const Sight *sight, uint64_t seed);
// Sets the flag of each piece that a signal reads: its group, or its points' parts.
void signal_mark_subject(const Film *film, const Signal *signal, bool *pieces);

// Components beyond the signal's width are 0. `x` is NaN when there is nothing to see.
Vec3 signal_read(const Signal *signal, const Sight *sight);
// The same for a signal with no group, from the sight's pose alone: whatever hides its points.
Vec3 signal_read_pose(const Signal *signal, const Sight *sight);
// The value of a centroid or a position that is at `screen`, in the sight's pixels.
Vec3 signal_of_screen(const Signal *signal, const Sight *sight, Vec3 screen);

// How much a signal changes by its subject's own action: both poses are seen through one camera,
// and the subject's parts are measured alone, so that nothing in front of them and no edge of the
// picture has any share in it.

// `pieces` are those of the signal's group that count. The matte must have its meshes. `x` is NaN
// when the camera cannot tell. It is not for `pixels`, which depends on what is in front.
Vec3 action_change(Matte *matte, RenderOptions options, const Signal *signal, const bool *pieces,
                   const Pose *from, const Pose *to);

// onset.c: Onset detection: when a change begins, by a threshold over a baseline, from a signal
// alone.
typedef enum {
    ONSET_SEEN,
    ONSET_OBSCURED,  // it happened, where a viewer could not make it out
    ONSET_RESTLESS,  // the signal was never still for the measure's `rest`
    ONSET_TOO_SMALL, // no change reached the measure's amount
    ONSET_CUT_SHORT, // some did, and none went on to `until`
} OnsetOutcome;

typedef struct {
    int frame; // -1 when it was not seen
    // The frame that the change is measured from, and the one that it is measured to: the onset, or
    // else the end of the largest change. Both are -1 when there was none to measure.
    int baseline, nearest;
    double gone; // the change between those two
    int start;   // the frame after which it was looked for: with `rest`, the end of that
    OnsetOutcome outcome;
} Onset;

// `values` has one for each frame, with a NaN `x` where nothing was seen. The onset comes after
// frame `start`.
Onset onset_find(const Film *film, const Measure *measure, const Vec3 *values, int start);

// How far a signal has gone the measure's way between two values; NaN if either is unseen. The rule
// holds this, from the baseline's value, against the measure's amount.
double onset_change(const Measure *measure, Vec3 from, Vec3 to);
// The value that a signal of one number had to reach, on the side to which it went. NaN when the
// onset has no baseline.
double onset_threshold(const Measure *measure, const Vec3 *values, Onset onset);

// How far apart its values from frame `first` to `last` lie: the diagonal of the box round them.
double signal_spread(const Vec3 *values, int first, int last);
// The first frame from `start` after which it spreads by less than `amount` for so long, or -1.
int signal_first_still(const Film *film, const Vec3 *values, int start, double seconds,
                       double amount);

// series.c: A film's signals in every frame: as they are seen, and as their subjects' own action
// moves them.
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

// visibility.c: Whether a viewer could make out a subject in one frame, and if not, why. It is
// judged on a small colour picture of `final` quality, whatever size and quality the command was
// given.
typedef enum {
    OBSCURITY_NONE,
    OBSCURITY_OUT_OF_FRAME,
    OBSCURITY_COVERED,
    OBSCURITY_TOO_SMALL,
    OBSCURITY_TOO_DARK,
    OBSCURITY_TOO_FAINT, // it is lit, but like all that is round it
} ObscurityKind;

typedef struct {
    ObscurityKind kind;
    int cover;    // the piece that hides most of it, or -1
    double share; // of it that is hidden, from 0 to 1
} Obscurity;

typedef struct Viewer Viewer;

// Of `options`, only the threads and kernels are used. Nothing is drawn until it is needed.
Viewer *viewer_create(const Film *film, RenderOptions options);
void viewer_destroy(Viewer *viewer);

// `pieces` has a flag for each piece.

// For pieces that show in the id pass. Size is that of all that is seen of their actors.
Obscurity viewer_make_out(Viewer *viewer, const bool *pieces, int frame);
// For pieces that do not show there, or not wholly: what keeps them out of it.
Obscurity viewer_find_cover(Viewer *viewer, const bool *pieces, int frame);
// Whether the picture is so dark that nothing in it can be made out.
bool viewer_sees_black(Viewer *viewer, int frame);
// A hash of the picture's pixels.
uint64_t viewer_hash(Viewer *viewer, int frame);

// trace.c: A film's signals in every frame of its render, and the onsets of its beats in them.

// An onset that a viewer could not make out.
typedef struct {
    int frame; // -1 for none
    Obscurity why;
    int piece; // the part that is meant, where that is not the signal's whole group; or -1
} Obscured;

typedef struct {
    const Film *film;
    RenderContext *context;
    Viewer *viewer;
    Series *series;     // by signal
    Onset *onsets;      // by measure
    Obscured *obscured; // by measure: the first that was passed over
} Trace;

Trace *trace_create(const Film *film, RenderContext *context, Progress progress);
void trace_destroy(Trace *trace);

// The frame after which a measure's onset is looked for.
int trace_search_start(const Trace *trace, const Measure *measure);
// What keeps a viewer from making out a signal's subject at an onset. Its frame is -1 for nothing.
Obscured trace_judge_onset(const Trace *trace, int index, Onset onset);

// presence.c: Which actors ever show in the id pass.

// A longer film is looked at in this many frames, evenly spread, and at both ends of each shot.
enum { PRESENCE_FRAMES = 1024 };

// By actor: whether it has parts, and no frame that was tried shows any. With `any_will_do`, the
// search ends at the first actor that is seen.
bool *presence_find_unseen(Arena *arena, const Film *film, RenderContext *context,
                           bool any_will_do);
