// The value of a signal in one frame.
#pragma once

#include "render/frame/matte.h"
#include "render/frame/renderer.h"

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
    Silhouette *silhouettes; // by piece
    IdPass pass;
} Sight;

// Draws the id pass of `frame` through the camera of `camera_frame`, and fills `silhouettes` for
// the pieces that are `wanted`. The sight lasts until the renderer next draws.
Sight sight_draw(Renderer *renderer, RenderOptions options, int frame, int camera_frame,
                 const bool *wanted, Silhouette *silhouettes);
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
