// What is laid over a frame.
#pragma once

#include "film/pose/pose.h"
#include "review/canvas/canvas.h"

// overlay.c: Joint graphs, drawn over a canvas that shows a window of the pose's frame. What is
// behind the camera is left out; what is behind a part is not.
static const Ink INK_JOINTS = {70, 225, 255, 255}, INK_CHANGE = {255, 70, 190, 255};

typedef struct {
    const Pose *pose;
    Window window;
    Canvas canvas;
} Overlay;

// Every actor's bones and joints. At a `scale` of 1, a bone is two pixels wide.
void overlay_joints(const Overlay *overlay, double scale);
// The joints that move when `change` alone is added to an actor's pose, where they then are, and a
// ring round the joint that turns, with `tag` beside it. Returns how many move.
int overlay_change(const Overlay *overlay, int actor, Term change, const char *tag);

// Where a place in the world is in a picture of the pose. False when it is outside.
bool overlay_find_point(const Pose *pose, Vec3 point, int width, int height, Spot *spot);
// The same for a joint, numbered through the film.
bool overlay_find_joint(const Pose *pose, int joint, int width, int height, Spot *spot);
// Round the actor's joints that are inside a picture of the pose once `change` is made.
Bounds overlay_change_bounds(const Pose *pose, int actor, Term change, int width, int height);
// The joint that `change` turns, numbered through the film.
int overlay_pivot(const Actor *actor, Term change);

// ghost.c: A figure at another moment, laid over a picture as a tinted and outlined shape.

// A mask has this many samples along each side of a pixel, in rows from the top.
enum { GHOST_SAMPLES = 2 };

typedef struct {
    const uint8_t *rgba; // its frame, at the canvas's size
    const bool *mask;    // where it is
    const bool *solid;   // what is in front of it, and shows only a trace of its outline
    Ink ink;             // whose alpha is the strength of its body
    bool dashed;         // its outline
} Ghost;

void ghost_draw(Canvas canvas, const Ghost *ghost);
// Greys and darkens all that is not `solid`, so that tints stand out.
void ghost_mute(Canvas canvas, const bool *solid);
